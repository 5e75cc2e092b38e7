import type { MockLanguageModelV4 } from "ai/test";
import type { AgentPayload } from "problem-ui/core";
import type { ListedInvoice } from "../invoicing/reports.js";

export type Prompt = Parameters<MockLanguageModelV4["doStream"]>[0]["prompt"];
type Output = Extract<Prompt[number]["content"][number], { type: "tool-result" }>["output"];

export interface ToolCall {
  tool: string;
  input: Record<string, unknown>;
}

/** Everything that the example's tools and the guard can answer with. */
export interface Result extends Partial<AgentPayload> {
  id?: string;
  invoices?: ListedInvoice[];
  results?: { text?: string }[];
  /** A result that comes with a problem: a part of the work, or an earlier call's. */
  result?: Result;
  problem?: AgentPayload;
  /** All that the SDK passes on when a tool throws and there is no guard. */
  errorText?: string;
}

export type AnsweredCall = ToolCall & { result: Result };

/** One message from the person, and the calls that followed it. */
export interface Turn {
  said: string;
  /** What the guard added to the message. */
  notes: string[];
  rounds: AnsweredCall[][];
}

export const hasFailed = ({ kind, outcome, errorText }: Result): boolean =>
  errorText !== undefined || (!!kind && outcome !== "completed");

export const wasSkipped = ({ next = "" }: Result): boolean => next.includes("chose to skip");

/** Where a call stands after a choice on its card that sent nothing, as the guard's note gives it. */
export const statusIn = ({ notes: [note = ""] }: Turn): Result | undefined =>
  JSON.parse(/{.*/.exec(note)?.[0] ?? "null") ?? undefined;

/** Every call of these turns, each with the latest that is known of it. */
export function callsIn(turns: Turn[]): AnsweredCall[] {
  const calls: AnsweredCall[] = [];
  for (const turn of turns) {
    const status = statusIn(turn);
    const call =
      status && calls.findLast(({ tool, result }) => tool === status.tool && result.kind === status.kind);
    if (call) call.result = status;
    calls.push(...turn.rounds.flat().map((call) => ({ ...call })));
  }
  return calls;
}

function readOutput(output: Output): Result {
  if (output.type === "json" || output.type === "error-json") return output.value as Result;
  // An MCP tool answers with a list of content blocks.
  if (output.type === "content" && output.value[0]?.type === "text") return JSON.parse(output.value[0].text);
  return { errorText: "value" in output ? String(output.value) : "" };
}

/** The stand-in keeps no state. Like a real model, it knows only what its prompt holds. */
export function readTranscript(prompt: Prompt): Turn[] {
  const results = new Map<string, Result>();
  for (const { role, content } of prompt) {
    if (role !== "tool") continue;
    for (const part of content)
      if (part.type === "tool-result") results.set(part.toolCallId, readOutput(part.output));
  }

  const turns: Turn[] = [];
  for (const { role, content } of prompt) {
    if (role === "user") {
      const [said = "", ...notes] = content.flatMap((part) => (part.type === "text" ? part.text : []));
      turns.push({ said, notes, rounds: [] });
    } else if (role === "assistant") {
      const round = content
        .filter((part) => part.type === "tool-call")
        .map(({ toolName, input, toolCallId }) => ({
          tool: toolName,
          input: input as ToolCall["input"],
          result: results.get(toolCallId) ?? {},
        }));
      if (round.length > 0) turns.at(-1)?.rounds.push(round);
    }
  }
  return turns;
}
