import type { ChosenCall } from "../guard/chosenCall.js";
import type { ChatOptions } from "../guard/options.js";
import type { AgentGuard, Effects } from "./createAgentGuard.js";
import { isAgentsModel, steerAgentsModel } from "./models/steerAgentsModel.js";
import { type AiSdkModel, steerAiSdkModel } from "./models/steerAiSdkModel.js";
import { createSteering, type Steering } from "./models/steering.js";
import { isTanStackAdapter, steerTanStackAdapter } from "./models/steerTanStackAdapter.js";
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
  /**
   * Your model, with that call as its first step. It also gives each call an ID of its own, and ends the reply once
   * the budget is spent. It may be the AI SDK's, Mastra's or the OpenAI Agents SDK's, or an adapter of TanStack AI.
   */
  withChoice<Model extends object>(model: Model): Model;
}

function steer(model: object, steering: Steering): object {
  if (typeof model !== "object" || Array.isArray(model))
    throw new TypeError("problem-ui: give withChoice() one model object, and not a name or a list.");
  if (isAgentsModel(model)) return steerAgentsModel(model, steering);
  if (isTanStackAdapter(model)) return steerTanStackAdapter(model, steering);
  return steerAiSdkModel(model as AiSdkModel, steering);
}

export async function createRun<Tools, Message>(
  guard: AgentGuard,
  tools: Tools,
  messages: Message[],
): Promise<Run<Tools, Message>> {
  const { call } = await guard.opened;
  const chosen = call && { id: call.id, tool: call.tool, input: call.input };
  return {
    tools,
    messages,
    chosen,
    withChoice: (model) => steer(model, createSteering(guard, chosen)) as typeof model,
  };
}
