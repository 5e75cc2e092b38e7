const usage = { inputTokens: { total: 0 }, outputTokens: { total: 0 } };
const finish = (unified) => ({ type: "finish", finishReason: { unified, raw: unified }, usage });

const ANSWER = [
  { type: "text-start", id: "t" },
  { type: "text-delta", id: "t", delta: "Answer." },
  { type: "text-end", id: "t" },
  finish("stop"),
];

/** A model whose moves are each a list of `[tool, input]` or an error. With none left, it answers. */
export function scriptedModel(nextMove, newId) {
  let count = 0;
  const doStreamCalls = [];
  return {
    // The version that AI SDK 6 and 7 both take.
    specificationVersion: "v3",
    provider: "test",
    modelId: "scripted",
    supportedUrls: {},
    doStreamCalls,
    async doStream(options) {
      doStreamCalls.push(options);
      const move = await nextMove(options);
      if (move instanceof Error) throw move;
      const calls = move?.map(([toolName, input = {}]) => {
        return {
          type: "tool-call",
          toolCallId: newId?.() ?? `call_${count++}`,
          toolName,
          input: JSON.stringify(input),
        };
      });
      return { stream: ReadableStream.from(calls ? [...calls, finish("tool-calls")] : ANSWER) };
    },
  };
}
