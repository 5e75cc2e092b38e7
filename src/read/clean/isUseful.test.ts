import { expect, test } from "vitest";
import { toProblem } from "../toProblem.js";

test.each(["HTTP error! status: 429", "HTTP error! Status: 429 Too Many Requests"])(
  "%s gives its status, and no words",
  (message) => {
    const { kind, detail } = toProblem(new Error(message));
    expect([kind, detail]).toEqual(["rate_limited", undefined]);
  },
);

test.each([
  "Error calling tool 'restock'",
  "ExceptionGroup: unhandled errors in a TaskGroup (1 sub-exception)",
])("%s is not shown", (message) => {
  expect(toProblem(new Error(message))).not.toHaveProperty("detail");
});
