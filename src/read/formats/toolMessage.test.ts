import { expect, it } from "vitest";
import { findProblem } from "../findProblem.js";
import { toProblem } from "../toProblem.js";

const detail = "The diary is shut.";

it.each(
  Object.entries({
    LangGraph: {
      tool_call_id: "c",
      status: "error",
      content: `Error: ${detail}\n Please fix your mistakes.`,
    },
    "AG-UI": { id: "m", role: "tool", toolCallId: "c", content: "", error: detail },
    "TanStack AI": { type: "tool-result", toolCallId: "c", state: "error", error: detail },
    "the AI SDK": { type: "tool-book", toolCallId: "c", state: "output-error", errorText: detail },
    Bedrock: { toolUseId: "c", status: "error", content: [{ text: detail }] },
  }),
)("reads the failed tool message of %s", (_name, message) => {
  expect(findProblem(message)).toMatchObject({ detail, outcome: "unknown" });
});

it("finds a Problem that a tool returned, in a message that says success", () => {
  const problem = toProblem({ status: 423, detail });
  expect(findProblem({ tool_call_id: "c", status: "success", content: JSON.stringify({ problem }) })).toEqual(
    problem,
  );
});

it.each([
  { tool_call_id: "c", status: "success", content: "Error: is the first word of the file" },
  { id: "m", toolCallId: "c", content: "Booked.", error: null },
  { id: 4, tool_call_id: "c", status: "error", error: detail, created_at: "2031-03-04" },
])("leaves %j alone", (message) => {
  expect(findProblem(message)).toBeUndefined();
});
