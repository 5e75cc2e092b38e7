import { choiceModel } from "../../aiSdk/choiceModel.js";
import { StreamedCalls } from "./StreamedCalls.js";
import type { Steering } from "./steering.js";

interface CallOptions {
  tools?: { name: string }[];
  toolChoice?: { type: string; toolName?: string };
}

interface Part {
  type: string;
  id?: string;
  toolCallId?: string;
  toolName?: string;
  providerExecuted?: boolean;
}

/** A model of the AI SDK or of Mastra, by shape. */
export interface AiSdkModel {
  specificationVersion: string;
  provider: string;
  modelId: string;
  supportedUrls: unknown;
  doStream(options: CallOptions): PromiseLike<{ stream: ReadableStream<Part> }>;
  doGenerate(options: CallOptions): PromiseLike<{ content: Part[] }>;
}

const STOP = {
  finishReason: { unified: "stop", raw: undefined },
  usage: { inputTokens: { total: 0 }, outputTokens: { total: 0 } },
};
const STOP_V2 = { finishReason: "stop", usage: { inputTokens: 0, outputTokens: 0, totalTokens: 0 } };

/** Stands in for the model, and ends the reply without a word. */
function silentModel({ specificationVersion }: AiSdkModel): Pick<AiSdkModel, "doStream" | "doGenerate"> {
  const stop = specificationVersion === "v2" ? STOP_V2 : STOP;
  function start(controller: ReadableStreamDefaultController<Part>): void {
    controller.enqueue({ type: "finish", ...stop });
    controller.close();
  }
  return {
    doStream: async () => ({ stream: new ReadableStream({ start }) }),
    doGenerate: async () => ({ content: [], warnings: [], ...stop }),
  };
}

function withOwnId(part: Part, calls: StreamedCalls, steering: Steering): Part {
  const { type, id = "", toolCallId = "", toolName = "" } = part;
  if (part.providerExecuted) return part;
  if (type === "tool-input-start") return { ...part, id: calls.begin(id, toolName) };
  if (type === "tool-input-delta") return { ...part, id: calls.latest(id) };
  if (type === "tool-input-end") return { ...part, id: calls.nextToEnd(id) };
  if (type !== "tool-call") return part;
  return { ...part, toolCallId: calls.end(toolCallId) ?? steering.addCall(toolCallId, toolName) };
}

export function steerAiSdkModel(model: AiSdkModel, steering: Steering): AiSdkModel {
  const { specificationVersion, provider, modelId, supportedUrls } = model;

  function standInFor({ tools = [], toolChoice }: CallOptions): ReturnType<typeof silentModel> | undefined {
    const move = steering.beginStep(tools, toolChoice?.toolName ?? toolChoice?.type);
    if (move?.call) return choiceModel(model as never, move.call) as unknown as AiSdkModel;
    return move && silentModel(model);
  }

  async function streamStep(options: CallOptions): Promise<{ stream: ReadableStream<Part> }> {
    const result = await model.doStream(options);
    const calls = new StreamedCalls(steering);
    const renaming = new TransformStream<Part, Part>({
      transform: (part, controller) => controller.enqueue(withOwnId(part, calls, steering)),
    });
    return { ...result, stream: result.stream.pipeThrough(renaming) };
  }

  async function generateStep(options: CallOptions): Promise<{ content: Part[] }> {
    const result = await model.doGenerate(options);
    const calls = new StreamedCalls(steering);
    return { ...result, content: result.content.map((part) => withOwnId(part, calls, steering)) };
  }

  return {
    specificationVersion,
    provider,
    modelId,
    supportedUrls,
    doStream: (options) => standInFor(options)?.doStream(options) ?? streamStep(options),
    doGenerate: (options) => standInFor(options)?.doGenerate(options) ?? generateStep(options),
  };
}
