import type { LanguageModel } from "ai";
import { type ChosenCall, firstTurn } from "../guard/chosenCall.js";

type Model = Exclude<LanguageModel, string>;

interface CallOptions {
  tools?: { name: string }[];
  toolChoice?: { type: string; toolName?: string };
}

const ENDING = {
  finishReason: { unified: "tool-calls", raw: undefined },
  usage: { inputTokens: { total: 0 }, outputTokens: { total: 0 } },
};
/** Mastra's own models still have the interface of AI SDK 5. */
const ENDING_V2 = { finishReason: "tool-calls", usage: { inputTokens: 0, outputTokens: 0, totalTokens: 0 } };

/**
 * Stands in for the model for its first step, and makes the call that the person chose. The SDK then treats it like
 * any other: its schema, approval, context and timeouts all apply.
 */
export function choiceModel(model: Model, { id, tool, input }: ChosenCall): Model {
  const { specificationVersion, provider, modelId, supportedUrls } = model;
  const call = { type: "tool-call", toolCallId: id, toolName: tool, input: JSON.stringify(input) };
  const ending = specificationVersion === "v2" ? ENDING_V2 : ENDING;
  const takesTurn = firstTurn(tool);
  const takes = ({ tools = [], toolChoice }: CallOptions) =>
    takesTurn(tools, toolChoice?.toolName ?? toolChoice?.type);
  function start(controller: ReadableStreamDefaultController): void {
    controller.enqueue(call);
    controller.enqueue({ type: "finish", ...ending });
    controller.close();
  }
  const standIn = {
    specificationVersion,
    provider,
    modelId,
    supportedUrls,
    doStream: async (options: CallOptions) =>
      takes(options) ? { stream: new ReadableStream({ start }) } : model.doStream(options as never),
    doGenerate: async (options: CallOptions) =>
      takes(options) ? { content: [call], warnings: [], ...ending } : model.doGenerate(options as never),
  };
  return standIn as unknown as Model;
}
