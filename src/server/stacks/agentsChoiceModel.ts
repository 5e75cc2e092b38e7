import { copyWith } from "../copyWith.js";
import { type ChosenCall, firstTurn } from "../guard/chosenCall.js";

interface ModelRequest {
  tools: { name: string }[];
  modelSettings: { toolChoice?: string };
}

/** A model of the OpenAI Agents SDK, by shape. */
interface AgentsModel {
  getStreamedResponse(request: ModelRequest): AsyncIterable<unknown>;
}

export const isAgentsModel = (model: object): model is AgentsModel => "getStreamedResponse" in model;

/** Stands in for the model for the first step of a streamed run, and makes the call that the person chose. */
export function agentsChoiceModel(model: AgentsModel, { id, tool, input }: ChosenCall): AgentsModel {
  const takesTurn = firstTurn(tool);
  const call = { type: "function_call", callId: id, name: tool, arguments: JSON.stringify(input) };
  const usage = { inputTokens: 0, outputTokens: 0, totalTokens: 0 };

  async function* getStreamedResponse(request: ModelRequest): AsyncIterable<unknown> {
    if (!takesTurn(request.tools, request.modelSettings.toolChoice))
      return yield* model.getStreamedResponse(request);
    yield { type: "response_started" };
    yield { type: "response_done", response: { id: "", usage, output: [call] } };
  }
  return copyWith(model, { getStreamedResponse });
}
