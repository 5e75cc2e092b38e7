import { simulateReadableStream } from "ai";
import { MockLanguageModelV4 } from "ai/test";
import type { Scenario } from "../scenarios.js";
import { nextMove } from "../standIn/nextMove.js";
import type { Plan } from "../standIn/plan.js";
import { readTranscript, type ToolCall } from "../standIn/transcript.js";

type Stream = Awaited<ReturnType<MockLanguageModelV4["doStream"]>>["stream"];
type Chunk = Stream extends ReadableStream<infer Part> ? Part : never;

const NO_TOKENS = { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0, text: 0, reasoning: 0 };

function textChunks(text: string): Chunk[] {
  const words = text.split(/(?<= )/).map((delta): Chunk => ({ type: "text-delta", id: "text", delta }));
  return [{ type: "text-start", id: "text" }, ...words, { type: "text-end", id: "text" }];
}

const callChunk = ({ tool, input }: ToolCall): Chunk => ({
  type: "tool-call",
  toolCallId: crypto.randomUUID(),
  toolName: tool,
  input: JSON.stringify(input),
});

function chunksOf({ say, calls = [] }: Plan): Chunk[] {
  const reason = calls.length > 0 ? "tool-calls" : "stop";
  return [
    ...(say ? textChunks(say) : []),
    ...calls.map(callChunk),
    {
      type: "finish",
      finishReason: { unified: reason, raw: reason },
      usage: { inputTokens: NO_TOKENS, outputTokens: NO_TOKENS },
    },
  ];
}

/** Stands in for a language model, by the rules in `../standIn`. Everything around it is real. */
export function scriptedModel(scenario?: Scenario): MockLanguageModelV4 {
  return new MockLanguageModelV4({
    doStream: async ({ prompt }) => ({
      stream: simulateReadableStream({
        chunks: chunksOf(nextMove(readTranscript(prompt), scenario?.habit)),
        chunkDelayInMs: 15,
      }),
    }),
  });
}
