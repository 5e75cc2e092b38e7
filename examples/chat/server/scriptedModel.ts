import { simulateReadableStream } from "ai";
import { MockLanguageModelV4 } from "ai/test";
import type { Scenario, ToolCall } from "../scenarios.js";
import { nextMove, type Plan, plannedCalls, type Situation } from "./script.js";

type CallOptions = Parameters<MockLanguageModelV4["doStream"]>[0];
type Stream = Awaited<ReturnType<MockLanguageModelV4["doStream"]>>["stream"];
type Chunk = Stream extends ReadableStream<infer Part> ? Part : never;

function situationOf({ prompt }: CallOptions): Situation {
  const situation: Situation = {
    turn: 0,
    said: "",
    rounds: 0,
  };
  for (const message of prompt) {
    if (message.role === "user") {
      const [said = "", status] = message.content.flatMap((part) => (part.type === "text" ? part.text : []));
      const json = status?.match(/{.*/)?.[0];
      Object.assign(situation, {
        turn: situation.turn + 1,
        said,
        status: json && JSON.parse(json),
        rounds: 0,
      });
    } else if (message.role === "assistant") {
      const call = message.content.findLast((part) => part.type === "tool-call");
      if (call) situation.lastCall = { tool: call.toolName, input: call.input as object };
      if (call) situation.rounds++;
    } else if (message.role === "tool") {
      const output = message.content.findLast((part) => part.type === "tool-result")?.output;
      situation.lastResult = output && "value" in output ? readOutput(output.value) : undefined;
    }
  }
  return situation;
}

/** An MCP tool's success arrives as a list of content blocks. */
function readOutput(value: unknown): Situation["lastResult"] {
  return Array.isArray(value) ? JSON.parse(value[0].text) : (value as Situation["lastResult"]);
}

function chunksOf(move: ToolCall[] | string): Chunk[] {
  const none = { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0, text: 0, reasoning: 0 };
  const finish = (unified: "stop" | "tool-calls"): Chunk => ({
    type: "finish",
    finishReason: { unified, raw: unified },
    usage: { inputTokens: none, outputTokens: none },
  });
  if (typeof move !== "string") {
    const calls = move.map(({ tool, input }): Chunk => {
      return {
        type: "tool-call",
        toolCallId: crypto.randomUUID(),
        toolName: tool,
        input: JSON.stringify(input),
      };
    });
    return [...calls, finish("tool-calls")];
  }
  const words = move.split(/(?<= )/).map((delta): Chunk => ({ type: "text-delta", id: "text", delta }));
  return [{ type: "text-start", id: "text" }, ...words, { type: "text-end", id: "text" }, finish("stop")];
}

/** Stands in for a language model. Everything around it is real. */
export function scriptedModel(
  scenario: Scenario,
  plan: Plan = (situation) => plannedCalls(scenario, situation),
): MockLanguageModelV4 {
  return new MockLanguageModelV4({
    doStream: async (options) => ({
      stream: simulateReadableStream({
        chunks: chunksOf(nextMove(plan, situationOf(options))),
        chunkDelayInMs: 15,
      }),
    }),
  });
}
