import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { type LanguageModel, wrapLanguageModel } from "ai";
import type { Scenario } from "../scenarios.js";
import { scriptedModel } from "./scriptedModel.js";

const {
  OPENAI_BASE_URL: baseURL,
  OPENAI_API_KEY: apiKey,
  OPENAI_MODEL: modelId = "gpt-4o-mini",
} = process.env;
const realModel =
  baseURL && apiKey ? createOpenAICompatible({ name: "example", baseURL, apiKey })(modelId) : undefined;

/** `undefined` while the stand-in answers. */
export const modelName = realModel?.modelId;

/** Each workspace's last prompt, for the side panel. */
export const prompts = new Map<string, unknown>();

export function modelFor(workspace: string, scenario: Scenario | undefined): LanguageModel {
  return wrapLanguageModel({
    model: realModel ?? scriptedModel(scenario),
    middleware: {
      async transformParams({ params }) {
        prompts.set(workspace, params.prompt);
        return params;
      },
    },
  });
}
