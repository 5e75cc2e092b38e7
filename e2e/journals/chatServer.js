import { serve } from "@hono/node-server";
import { jsonSchema, tool } from "ai";
import { guardedResponse } from "problem-ui/ai-sdk/server";
import { stepsOf } from "problem-ui/server";
import { scriptedModel } from "../../src/testing/scriptedModel.js";
import { connect } from "./connect.js";

// One server process. Each request brings its model's moves, and the address of the API.

const { journal } = await connect(process.argv[2]);

async function fetch(request) {
  const { id: chatId, messages, moves = [], books } = await request.json();
  const post = (kind, body) => () =>
    globalThis.fetch(`${books}/${kind}`, { method: "POST", body: JSON.stringify(body) });
  async function execute({ email, days }, options) {
    const step = stepsOf(options);
    const customerId = await step("Create customer", post("customer", { email }));
    return { id: await step("Send invoice", post("invoice", { customerId, days })) };
  }
  const tools = { invoice: tool({ inputSchema: jsonSchema({ type: "object" }), execute }) };
  const model = scriptedModel(() => moves.shift());
  return guardedResponse({
    chatId,
    journal,
    model,
    messages,
    tools,
    effects: { invoice: "write" },
    onError() {},
  });
}

serve({ fetch, port: 0, hostname: "127.0.0.1", overrideGlobalObjects: false }, ({ port }) =>
  process.send(port),
);
