import { expect, it } from "vitest";
import { findProblem } from "../findProblem.js";
import { toProblem } from "../toProblem.js";
import { showsFailure } from "./signs.js";

const message = "The shelf is empty.";
const problem = toProblem({ status: 409 });
const userErrors = [{ message }];
const write = { effect: "write" } as const;

/** For each sign, a failure that shows it, and a success that comes close. */
const EXAMPLES: Record<string, [failure: unknown, success: unknown]> = {
  errorMember: [{ error: message }, { id: "job-4", error: message }],
  onlyErrors: [{ errors: [message] }, { file: "a.csv", errors: [message] }],
  codeOfAnError: [
    { command: "add", resultCode: 31, errors: [{ code: 31, message }] },
    { command: "lint", resultCode: 1, errors: [{ code: 31, message }] },
  ],
  successDenied: [{ ok: false }, { test: "sums", ok: false }],
  blankDocument: [
    { type: "about:blank", status: 429 },
    { type: "about:blank", status: 200 },
  ],
  failingWord: [
    { status: false, id: 0, message },
    { status: false, id: 7, message },
  ],
  failingCode: [
    { code: 404, message },
    { code: 404, name: "Room" },
  ],
  errorEvent: [
    { type: "RUN_ERROR", runId: "r", message },
    { type: "error", level: 3, message },
  ],
  providerToolError: [
    { content: { type: "web_search_tool_result_error" } },
    { content: { type: "error_page" } },
  ],
  blockedPrompt: [{ promptFeedback: { blockReason: "SAFETY" } }, { promptFeedback: { safetyRatings: [] } }],
  mcpError: [
    { isError: true, content: [] },
    { isError: true, id: "log-4" },
  ],
  mcpInputRequired: [{ resultType: "input_required" }, { resultType: "complete" }],
  mcpProblem: [{ _meta: { "problem-ui/problem": problem } }, { _meta: { other: problem } }],
  failedRpcResult: [
    { jsonrpc: "2.0", result: { isError: true } },
    { jsonrpc: "2.0", result: { isError: false } },
  ],
  stoppedTask: [{ contextId: "c", status: { state: "failed" } }, { status: { state: "failed" } }],
  failedToolMessage: [
    { tool_call_id: "c", status: "error" },
    { tool_call_id: "c", status: "success" },
  ],
  carriedProblem: [{ problem }, { id: "run-4", problem }],
  crashedLambda: [{ FunctionError: "Unhandled" }, { functionError: 0.02 }],
  refusedMutation: [{ data: { add: { userErrors } } }, { data: { add: { userErrors: [] } } }],
  refusedBareMutation: [{ add: { userErrors } }, { id: "job-4", last: { userErrors } }],
  failuresBesideCounts: [
    { imported: 8, errors: [message] },
    { id: "job-4", imported: 8, errors: [message] },
  ],
  failedRow: [{ results: [{ ok: false, error: message }] }, { results: [{ ok: true }] }],
};

it.each(Object.entries(EXAMPLES))("tells a failure from a success by %s", (_name, [failure, success]) => {
  expect([showsFailure(failure, write), showsFailure(success, write)]).toEqual([true, false]);
  expect([!!findProblem(failure, write), findProblem(success, write)]).toEqual([true, undefined]);
});

it.each<[object, forRead: boolean, forWrite: boolean]>([
  [{ message: "Invalid key" }, true, true],
  [{ message, code: "out_of_stock" }, true, true],
  [{ message: "Maintenance mode is off" }, false, true],
  [{ message: "Alerts were switched off successfully" }, false, false],
  [{ message: "OK", data: { alerts: 0 } }, false, false],
  [{ message: "The lamp is off", error: false }, false, false],
  [{ message: "The lamp is off", code: 200 }, false, false],
])("needs more than `status: false` in %j", (members, forRead, forWrite) => {
  const body = { status: false, ...members };
  expect([!!findProblem(body, { effect: "read" }), !!findProblem(body, write)]).toEqual([forRead, forWrite]);
});
