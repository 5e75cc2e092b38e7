import { AIMessage, type BaseMessage, HumanMessage, ToolMessage } from "@langchain/core/messages";
import { isError } from "../../conversation/failureForModel.js";
import { fromLangChain, type LangChainMessage } from "../../conversation/thread/langChain.js";
import { type Stamp, stampIn } from "../../conversation/thread/thread.js";
import { randomId } from "../../recovery/keys.js";
import { STEPS_AFTER_BUDGET } from "../guard/Budget.js";
import type { ChatOptions } from "../guard/options.js";
import { problemInstructions } from "../instructions.js";
import { reportReplyFailure } from "../report.js";
import type { Effects } from "./createAgentGuard.js";
import { guardLangChainTool, isInterrupt, type LangChainTool } from "./guardLangChainTool.js";
import { guardThread, type Repairs, type ThreadGuard, withNote } from "./guardThread.js";
import { type ChatModel, langChainChoiceModel } from "./models/langChainChoiceModel.js";
import { withOwnIds } from "./models/withOwnIds.js";

/** LangChain's runtime, by shape. */
export interface Runtime {
  context?: unknown;
  configurable?: { thread_id?: string };
  signal?: AbortSignal;
}

export interface MiddlewareOptions extends Omit<ChatOptions, "chatId" | "messages"> {
  effects?: Effects;
  /** Defaults to the run's `thread_id`, which you must have checked that this person may use. */
  chatId?: (runtime: Runtime) => string;
}

interface State {
  messages: BaseMessage[];
}

interface ModelRequest extends State {
  state: State;
  runtime: Runtime;
  tools: LangChainTool[];
  model: ChatModel;
  systemMessage: { concat(text: string): unknown };
}

interface ToolRequest {
  state: State;
  runtime: Runtime;
  toolCall: { id?: string; name: string };
  tool: LangChainTool | undefined;
}

type Handler = (request: never) => unknown;

/** What `createAgent` takes in `middleware`, by shape. */
export interface ProblemMiddleware {
  name: string;
  wrapModelCall(request: unknown, handler: Handler): Promise<never>;
  wrapToolCall(request: unknown, handler: Handler): Promise<never>;
  afterAgent(state: unknown, runtime: unknown): Promise<never>;
}

/** A run that is stopped calls no hook, so its guard stays until this many others have begun. */
const MOST_RUNS = 1000;

function stamped<Message extends BaseMessage>(message: Message, stamp: Stamp): Message {
  const response_metadata = { ...message.response_metadata, problem: stamp };
  // A checkpointer stores what the constructor was given.
  message.lc_kwargs = { ...message.lc_kwargs, response_metadata };
  return Object.assign(message, { response_metadata });
}

const silence = (): AIMessage => new AIMessage({ id: randomId(), content: "" });

/** Some providers reject a message that says nothing. */
const isSilence = (message: BaseMessage): boolean =>
  AIMessage.isInstance(message) && message.content.length === 0 && !message.tool_calls?.length;

function repair(message: BaseMessage, { notes, results }: Repairs): BaseMessage[] {
  const { id = "", content } = message;
  if (isSilence(message)) return [];
  const note = notes.get(id);
  if (note) return [new HumanMessage({ id, content: withNote(content, note) as string })];
  const added = (results.get(id) ?? []).map(
    ({ callId, tool, content }) =>
      new ToolMessage({ tool_call_id: callId, name: tool, content, status: "error" }),
  );
  return [message, ...added];
}

/** A tool may answer with a command that holds its message. */
function resultIn(result: unknown, callId: string): ToolMessage | undefined {
  const { messages = [] } = (result as { update?: Partial<State> }).update ?? {};
  return [result, messages]
    .flat()
    .find((each): each is ToolMessage => ToolMessage.isInstance(each) && each.tool_call_id === callId);
}

/** Guards a LangChain agent, so that no write is done twice and every failure keeps its structure. */
export function problemMiddleware(options: MiddlewareOptions = {}): ProblemMiddleware {
  if (!AIMessage.isInstance) throw new Error("problem-ui: the middleware needs LangChain 1.6.7 or later.");
  // Each call of the model gets a guard, which then runs the tool calls that it made.
  const guards = new Map<string, ThreadGuard & { stepsSinceSpent?: number }>();

  function chatIdFor(runtime: Runtime): string {
    const chatId = options.chatId?.(runtime) ?? runtime.configurable?.thread_id;
    if (chatId) return chatId;
    throw new TypeError(
      "problem-ui: run the agent with a configurable.thread_id, or give the middleware a chatId.",
    );
  }

  function runKey({ messages }: State, runtime: Runtime): string {
    return `${chatIdFor(runtime)} ${messages.findLast(({ type }) => type === "human")?.id}`;
  }

  function beginStep(state: State, runtime: Runtime, tools: LangChainTool[]): ThreadGuard {
    const declared = Object.keys(options.effects ?? {}).map((name) => ({ name }));
    const offered = tools.map(({ name, schema, _call }) => ({ name, schema, external: !_call }));
    const guard = guardThread((state.messages as LangChainMessage[]).flatMap(fromLangChain), {
      ...options,
      chatId: chatIdFor(runtime),
      abortSignal: runtime.signal,
      tools: [...declared, ...offered],
    });
    guards.set(runKey(state, runtime), guard);
    const [oldest = ""] = guards.keys();
    if (guards.size > MOST_RUNS) guards.delete(oldest);
    return guard;
  }

  async function askModel(guard: ThreadGuard, request: ModelRequest, handler: Handler): Promise<AIMessage> {
    const { call } = await guard.opened;
    const model = call ? langChainChoiceModel(request.model, call) : request.model;
    const repairs = await guard.repairs();
    const messages = request.messages.flatMap((message) => repair(message, repairs));
    const systemMessage = request.systemMessage.concat(`

${problemInstructions()}`);
    return (await handler({ ...request, model, messages, systemMessage } as never)) as AIMessage;
  }

  async function wrapModelCall(request: ModelRequest, handler: Handler): Promise<unknown> {
    const { state, runtime, tools } = request;
    const { stepsSinceSpent: earlier = 0 } = guards.get(runKey(state, runtime)) ?? {};
    const guard = beginStep(state, runtime, tools);
    const stepsSinceSpent = guard.budget.isSpent ? earlier + 1 : 0;
    Object.assign(guard, { stepsSinceSpent });
    // By now the model has been told that its budget is spent, and has had its chance to answer.
    const isOver = stepsSinceSpent > STEPS_AFTER_BUDGET;
    const asking = isOver ? Promise.resolve(silence()) : askModel(guard, request, handler);
    const given = await asking.catch((error) => {
      guards.delete(runKey(state, runtime));
      if (isInterrupt(error) || runtime.signal?.aborted) throw error;
      // The page gets only an error's message.
      throw new Error(JSON.stringify(reportReplyFailure(error, options)), { cause: error });
    });
    if (!AIMessage.isInstance(given)) return given;

    const answer = withOwnIds(given, guard);
    const calls = answer.tool_calls?.map(({ name }) => name) ?? [];
    if (calls.length === 0) guards.delete(runKey(state, runtime));
    await guard.mark(calls.length > 0 ? "open" : "whole");
    return stamped(answer, guard.stamp({ calls }));
  }

  async function wrapToolCall(request: ToolRequest, handler: Handler): Promise<unknown> {
    const { state, runtime, tool, toolCall } = request;
    if (!tool?._call) return handler(request as never);
    const { id = "" } = toolCall;
    // A run that resumes after an interrupt may be in another process.
    const guard = guards.get(runKey(state, runtime)) ?? beginStep(state, runtime, [tool]);
    try {
      const result = await handler({ ...request, tool: guardLangChainTool(tool, id, guard) } as never);
      const failure = guard.failures.get(id);
      const message = resultIn(result, id);
      if (message && failure && isError(failure)) message.status = "error";
      if (message) stamped(message, guard.stamp({ result: id }));
      return result;
    } catch (error) {
      if (isInterrupt(error)) guards.delete(runKey(state, runtime));
      throw error;
    }
  }

  /** A run can end without the model's last word, as after a tool that returns directly. */
  async function afterAgent(state: State, runtime: Runtime): Promise<State | undefined> {
    const guard = guards.get(runKey(state, runtime));
    const last = state.messages.at(-1);
    if (!guard || !last) return;
    guards.delete(runKey(state, runtime));
    await guard.mark("whole");
    return { messages: [stamped(last, guard.stamp({ over: stampIn(last.response_metadata) }))] };
  }

  return { name: "problem-ui", wrapModelCall, wrapToolCall, afterAgent } as ProblemMiddleware;
}
