import { createAgent } from "langchain";
import { problemMiddleware } from "problem-ui/langgraph/server";
import { model, tools } from "./app.js";

export const agent = createAgent({
  model,
  tools,
  middleware: [problemMiddleware({ effects: { sendInvoice: "write", pay: "write" } })],
});
