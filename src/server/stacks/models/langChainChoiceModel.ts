import { AIMessage } from "@langchain/core/messages";
import { randomId } from "../../../recovery/keys.js";
import { copyWith } from "../../copyWith.js";
import { type ChosenCall, firstTurn } from "../../guard/chosenCall.js";

interface BindOptions {
  tool_choice?: string | { function?: { name?: string } };
}

/** A LangChain chat model, by shape. */
export interface ChatModel {
  bindTools(tools: { name: string }[], options: BindOptions): unknown;
}

/** Stands in for the model, so that the chosen call is made only if the other middleware leave its tool on offer. */
export function langChainChoiceModel(model: ChatModel, { id, tool, input }: ChosenCall): ChatModel {
  const takesTurn = firstTurn(tool);
  const tool_calls = [{ id, name: tool, args: input as Record<string, unknown> }];
  const invoke = async () => new AIMessage({ id: randomId(), content: "", tool_calls });

  function bindTools(tools: { name: string }[], options: BindOptions): unknown {
    const { tool_choice } = options;
    const forced = typeof tool_choice === "object" ? tool_choice.function?.name : tool_choice;
    return takesTurn(tools, forced) ? { invoke } : model.bindTools(tools, options);
  }
  return copyWith(model, { bindTools });
}
