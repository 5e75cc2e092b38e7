import { choiceModel } from "../aiSdk/choiceModel.js";
import type { ChosenCall } from "../guard/chosenCall.js";
import type { ChatOptions } from "../guard/options.js";
import { agentsChoiceModel, isAgentsModel } from "./agentsChoiceModel.js";
import type { Effects } from "./createAgentGuard.js";
import type { AnyTools } from "./wrapTools.js";

export interface RunOptions<Tools extends AnyTools> extends Omit<ChatOptions, "messages"> {
  tools: Tools;
  effects?: Effects;
  /** Stops the writes that are running, and ends any wait for another request's. */
  abortSignal?: AbortSignal;
}

/** What your agent is given for one run. */
export interface Run<Tools, Message> {
  /** Your tools, guarded. */
  tools: Tools;
  /** The conversation as the model should get it. */
  messages: Message[];
  /** The call that carries out the person's choice. It has to be the run's first step. */
  chosen: ChosenCall | undefined;
  /** Your model, with that call as its first step. It may be the AI SDK's, Mastra's or the OpenAI Agents SDK's. */
  withChoice<Model extends object>(model: Model): Model;
}

export function createRun<Tools, Message>(
  tools: Tools,
  messages: Message[],
  call: ChosenCall | undefined,
): Run<Tools, Message> {
  const chosen = call && { id: call.id, tool: call.tool, input: call.input };
  return {
    tools,
    messages,
    chosen,
    withChoice<Model extends object>(model: Model) {
      if (!chosen) return model;
      const standIn = isAgentsModel(model)
        ? agentsChoiceModel(model, chosen)
        : choiceModel(model as never, chosen);
      return standIn as Model;
    },
  };
}
