import { copyWith } from "../../copyWith.js";
import type { Move, Steering } from "./steering.js";

interface ModelRequest {
  tools: { name: string }[];
  handoffs: { toolName: string }[];
  modelSettings: { toolChoice?: string };
}

interface OutputItem {
  type: string;
  callId?: string;
  name?: string;
}

interface ModelEvent {
  type: string;
  response?: { output: OutputItem[] };
}

/** A model of the OpenAI Agents SDK, by shape. */
interface AgentsModel {
  getStreamedResponse(request: ModelRequest): AsyncIterable<ModelEvent>;
}

export const isAgentsModel = (model: object): model is AgentsModel => "getStreamedResponse" in model;

/** The SDK asks the model again until it gets a message, so the reply ends with an empty one. */
const SILENCE = {
  type: "message",
  role: "assistant",
  status: "completed",
  content: [{ type: "output_text", text: "" }],
};

function toEvents({ call }: Move): ModelEvent[] {
  const item = call
    ? { type: "function_call", callId: call.id, name: call.tool, arguments: JSON.stringify(call.input) }
    : SILENCE;
  const response = { id: "", usage: { inputTokens: 0, outputTokens: 0, totalTokens: 0 }, output: [item] };
  return [{ type: "response_started" }, { type: "response_done", response }];
}

export function steerAgentsModel(model: AgentsModel, steering: Steering): AgentsModel {
  function withOwnId(item: OutputItem): OutputItem {
    const { type, callId = "", name = "" } = item;
    return type === "function_call" ? { ...item, callId: steering.addCall(callId, name) } : item;
  }

  async function* getStreamedResponse(request: ModelRequest): AsyncIterable<ModelEvent> {
    const offered = [...request.tools, ...request.handoffs.map(({ toolName }) => ({ name: toolName }))];
    const move = steering.beginStep(offered, request.modelSettings.toolChoice);
    if (move) return yield* toEvents(move);
    for await (const event of model.getStreamedResponse(request)) {
      const response = event.type === "response_done" && event.response;
      yield response
        ? { ...event, response: { ...response, output: response.output.map(withOwnId) } }
        : event;
    }
  }
  return copyWith(model, { getStreamedResponse });
}
