import { InvalidToolInputError, JSONParseError, NoSuchToolError, TypeValidationError } from "ai";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { pointersOf } from "../../testing/replies.js";
import { toProblem } from "../../toProblem.js";

const booking = z.object({ room: z.object({ floor: z.number() }), guest: z.email() });

describe("the AI SDK's tool-call errors", () => {
  const value = { room: {}, guest: "private words" };
  const forms = (error: Error) => [error, error.message, String(error)];
  const invalidInput = (cause: Error) =>
    new InvalidToolInputError({ toolName: "book", toolInput: JSON.stringify(value), cause });

  it.each(forms(invalidInput(new TypeValidationError({ value, cause: booking.safeParse(value).error }))))(
    "names the fields without echoing the input (%#)",
    (failure) => {
      const problem = toProblem(failure, { strict: true });
      expect(problem).toMatchObject({ kind: "invalid_input", outcome: "not_started" });
      expect(pointersOf(problem)).toEqual(["/room/floor", "/guest"]);
      expect(JSON.stringify(problem)).not.toContain("private");
    },
  );

  it.each([
    ...forms(invalidInput(new JSONParseError({ text: "{private", cause: new SyntaxError("Bad token") }))),
    ...forms(new NoSuchToolError({ toolName: "cancel", availableTools: ["book"] })),
  ])("reads broken JSON or an unknown tool as a malformed call (%#)", (failure) => {
    const problem = toProblem(failure);
    expect(problem).toMatchObject({ kind: "malformed_call", outcome: "not_started" });
    expect(JSON.stringify(problem)).not.toContain("private");
  });
});

it("reads MCP's issues when they come one to a line", () => {
  const problem = toProblem(
    "MCP error -32602: Invalid arguments for tool book: Too high at room.floor\nRequired at guest",
  );
  expect([problem.kind, pointersOf(problem)]).toEqual(["invalid_input", ["/room/floor", "/guest"]]);
});
