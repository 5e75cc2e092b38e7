import type { LanguageModel } from "ai";
import type { ChosenCall } from "../guard/openReply.js";

type Model = Exclude<LanguageModel, string>;

interface CallOptions {
  tools?: { name: string }[];
  toolChoice?: { type: string; toolName?: string };
}

/** Whether the model itself could have called this tool in this step. */
function isOnOffer(tool: string, { tools = [], toolChoice }: CallOptions): boolean {
  return (
    tools.some(({ name }) => name === tool) &&
    toolChoice?.type !== "none" &&
    (toolChoice?.toolName ?? tool) === tool
  );
}

/**
 * Stands in for the model for one step, and makes the call that the person chose. The SDK then treats it like
 * any other: its schema, approval, context and timeouts all apply.
 */
export function choiceModel(model: Model, { id, tool, input }: ChosenCall): Model {
  const { specificationVersion, provider, modelId, supportedUrls } = model;
  const call = { type: "tool-call", toolCallId: id, toolName: tool, input: JSON.stringify(input) };
  const ending = {
    finishReason: { unified: "tool-calls", raw: undefined },
    usage: { inputTokens: { total: 0 }, outputTokens: { total: 0 } },
  };
  function start(controller: ReadableStreamDefaultController): void {
    controller.enqueue(call);
    controller.enqueue({ type: "finish", ...ending });
    controller.close();
  }
  const standIn = {
    ...{ specificationVersion, provider, modelId, supportedUrls },
    doStream: async (options: CallOptions) =>
      isOnOffer(tool, options) ? { stream: new ReadableStream({ start }) } : model.doStream(options as never),
    doGenerate: async (options: CallOptions) =>
      isOnOffer(tool, options)
        ? { content: [call], warnings: [], ...ending }
        : model.doGenerate(options as never),
  };
  return standIn as unknown as Model;
}
