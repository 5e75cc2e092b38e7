import { expect, it } from "vitest";
import { toProblem } from "../toProblem.js";

const thrown = (code: string, details?: string) =>
  Object.assign(new Error("No."), { code, details, hint: null });

it.each([
  ["PGRST001", "unavailable"],
  ["PGRST301", "unauthenticated"],
  ["PGRST205", "not_found"],
  ["23503", "conflict"],
  ["40001", "busy"],
  ["57014", "timeout"],
  ["22P02", "invalid_input"],
])("reads %s without its status as %s", (code, kind) => {
  expect(toProblem(thrown(code)).kind).toBe(kind);
});

it("tells the server's refusal of a row count from the one that Supabase makes up afterwards", () => {
  const details = ["The result contains 2 rows", "Results contain 2 rows, and one was asked for"];
  expect(details.map((text) => toProblem(thrown("PGRST116", text)).outcome)).toEqual([
    "not_started",
    "unknown",
  ]);
});

it("does not take another API's five digits for PostgreSQL's", () => {
  expect(toProblem({ code: "22001", message: "The call was not answered." }).outcome).toBe("unknown");
});
