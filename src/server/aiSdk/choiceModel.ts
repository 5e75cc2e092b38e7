import type { LanguageModel } from "ai";
import type { ChosenCall } from "../guard/openReply.js";

type Model = Exclude<LanguageModel, string>;

/**
 * Stands in for the model for one step, and makes the call that the person chose. The SDK then treats it like
 * any other: its schema, the active tools, approval, context and timeouts all apply.
 */
export function choiceModel({ specificationVersion }: Model, { id, tool, input }: ChosenCall): Model {
  const call = { type: "tool-call", toolCallId: id, toolName: tool, input: JSON.stringify(input) };
  const ending = {
    finishReason: { unified: "tool-calls", raw: undefined },
    usage: { inputTokens: { total: 0 }, outputTokens: { total: 0 } },
  };
  const stream = new ReadableStream({
    start(controller) {
      controller.enqueue(call);
      controller.enqueue({ type: "finish", ...ending });
      controller.close();
    },
  });
  const model = {
    specificationVersion,
    provider: "problem-ui",
    modelId: "choice",
    // It reads no files, so the SDK need not download any for it.
    supportedUrls: { "*/*": [/./] },
    doStream: async () => ({ stream }),
    doGenerate: async () => ({ content: [call], warnings: [], ...ending }),
  };
  return model as unknown as Model;
}
