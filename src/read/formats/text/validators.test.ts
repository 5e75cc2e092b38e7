import { expect, it } from "vitest";
import { toProblem } from "../../toProblem.js";

it.each([
  ["Fastify", "body/leg must have required property 'to', body/seats must be >= 1", ["/leg/to", "/seats"]],
  ["Slack", "[ERROR] too long [json-pointer:/leg/to]", ["/leg/to"]],
  ["GraphQL", 'Variable "$seats" got invalid value "private"; Int cannot represent it', ["/seats"]],
])("finds the fields in the sentence of %s", (_name, text, pointers) => {
  const problem = toProblem(text);
  expect([problem.kind, problem.errors?.map((error) => error.pointer)]).toEqual(["invalid_input", pointers]);
  expect(JSON.stringify(problem)).not.toContain("private");
});
