import { describe, expect, it } from "vitest";
import { toProblem } from "../../toProblem.js";

describe("Pydantic", () => {
  const report = (model: string) =>
    [
      `2 validation errors for ${model}`,
      "legs.1.to",
      "  Value error, no such airport [type=value_error, input_value='private', input_type=str]",
      "    For further information visit https://errors.pydantic.dev/2/v/value_error",
      "seats.int",
      "  Field required [type=missing, input_value={'note': 'private'}, input_type=dict]",
    ].join("\n");

  it("names the fields, and quotes no input", () => {
    expect(toProblem(`Error executing tool book: ${report("bookArguments")}`)).toMatchObject({
      kind: "invalid_input",
      outcome: "not_started",
      errors: [
        { pointer: "/legs/1/to", detail: "no such airport" },
        { pointer: "/seats", detail: "Field required" },
      ],
    });
    expect(JSON.stringify(toProblem(report("Trip")))).not.toContain("private");
  });

  it("reads version 1", () => {
    expect(
      toProblem("1 validation error for Trip\nto\n  field required (type=value_error.missing)").errors,
    ).toMatchObject([{ pointer: "/to", detail: "field required" }]);
  });

  it.each([
    ["Trip", "invalid_input"],
    ["bookOutput", "unexpected"],
  ])("cannot tell whether the tool ran before %s was checked", (model, kind) => {
    expect(toProblem(report(model))).toMatchObject({ kind, outcome: "unknown" });
  });
});

it.each([
  ["NewConnectionError('<urllib3.connection.HTTPConnection object at 0x7f>: refused')", "network"],
  ["ReadTimeoutError('Read timed out.')", "timeout"],
  ["ResponseError('too many 429 error responses')", "rate_limited"],
])("reads urllib3's %s, and shows none of it", (cause, kind) => {
  const problem = toProblem(
    `HTTPConnectionPool(host='shop', port=80): Max retries exceeded (Caused by ${cause})`,
  );
  expect([problem.kind, problem.outcome, problem.detail]).toEqual([kind, "unknown", undefined]);
});

it("shows nothing of the reprs around urllib3's", () => {
  const problem = toProblem(
    `ConnectionError(MaxRetryError("HTTPConnectionPool(host='shop', port=80): No."))`,
  );
  expect([problem.kind, problem.detail]).toEqual(["network", undefined]);
});

it("reads the repr of Google's HttpError", () => {
  const text = `<HttpError 403 when requesting https://g.test/v3 returned "Too fast.". Details: "[{'reason': 'rateLimitExceeded'}]">`;
  expect(toProblem(text)).toMatchObject({ status: 403, kind: "rate_limited", detail: "Too fast." });
});

it("reads the repr of a gRPC call", () => {
  const text =
    '<_InactiveRpcError of RPC that terminated with:\n\tstatus = StatusCode.NOT_FOUND\n\tdetails = "No such shelf"\n\tdebug_error_string = "peer 4"\n>';
  expect(toProblem(text)).toMatchObject({ kind: "not_found", detail: "No such shelf" });
});
