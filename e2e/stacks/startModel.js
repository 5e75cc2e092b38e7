import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { chatCompletions, responses } from "./modelApis.js";

const SPENT =
  "You exceeded your current quota, please check your plan and billing details. For more information on this " +
  "error, read the docs: https://platform.openai.com/docs/guides/error-codes/api-errors.";
export const SPENT_QUOTA = {
  status: 429,
  error: { message: SPENT, type: "insufficient_quota", code: "insufficient_quota" },
};

/** Like the real service, it rejects a call without one result, and a result without a call. */
function isWellFormed(messages) {
  let open = [];
  for (const { role, tool_calls = [], tool_call_id } of messages) {
    if (role === "tool" ? !open.includes(tool_call_id) : open.length > 0) return false;
    open = role === "tool" ? open.toSpliced(open.indexOf(tool_call_id), 1) : tool_calls.map(({ id }) => id);
  }
  return open.length === 0;
}

/**
 * A scripted model behind OpenAI's APIs, so that each stack uses its real provider. A move is a
 * list of `[tool, input, id?]`, perhaps with a text among them. It may also be
 * `{ status, error }`, which stands for every request. With none left, it answers.
 */
export async function startModel() {
  let count = 0;
  const model = {
    reset: () =>
      Object.assign(model, { moves: [], prompts: [], rejected: [], firstCall: count, gate: undefined }),
  };
  model.reset();
  const server = createServer(async (request, response) => {
    const api = request.url.endsWith("/responses") ? responses : chatCompletions;
    const body = await json(request);
    const messages = api.readPrompt(body);
    // A run that was cut may outlive its test, and must not take the next one's moves.
    if (messages.some(({ tool_call_id: id }) => id?.match(/^call_(\d{1,6})$/)?.[1] < model.firstCall)) {
      return response.writeHead(400).end();
    }
    model.prompts.push(messages);
    if (!isWellFormed(messages)) model.rejected.push(messages);
    const malformed = !isWellFormed(messages) && {
      status: 400,
      error: { message: "A tool call has no result." },
    };
    const move = malformed || (model.moves[0]?.status ? model.moves[0] : model.moves.shift());
    await model.gate;
    if (move?.status) {
      response.writeHead(move.status, { "content-type": "application/json", "retry-after-ms": "1" });
      return response.end(JSON.stringify({ error: move.error }));
    }

    const items = move ?? ["Answer."];
    const content = items.find((item) => typeof item === "string");
    const calls = items
      .filter(Array.isArray)
      .map(([name, input, id = `call_${count++}`]) => ({ id, name, arguments: JSON.stringify(input) }));
    response.writeHead(200, { "content-type": body.stream ? "text/event-stream" : "application/json" });
    response.end(api.write({ id: `answer_${count++}`, content, calls }, body.stream));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  server.unref();
  process.env.MODEL_URL = `http://127.0.0.1:${server.address().port}/v1`;
  return model;
}
