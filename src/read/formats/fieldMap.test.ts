import { expect, it } from "vitest";
import { pointersOf, read } from "../testing/replies.js";
import { toProblem } from "../toProblem.js";

it("reads a bare map whose fields are named like a problem's members", async () => {
  expect(pointersOf(await read(422, { title: ["is too short"], message: ["is empty"] }))).toEqual([
    "/title",
    "/message",
  ]);
  expect(pointersOf(await read(422, { zip: "cannot be blank" }))).toEqual(["/zip"]);
});

it("looks past a summary to the errors that it sums up", async () => {
  const legs = [{ message: "Not valid", errors: { to: ["is closed"] } }];
  expect((await read(400, { errors: { legs } }))?.errors).toEqual([
    { pointer: "/legs/0/to", detail: "is closed" },
  ]);
});

it("reads a map that is nested in XML", async () => {
  const error = "<error><attribute>to</attribute><message>No such airport.</message></error>";
  const problem = await read(
    422,
    `<refusal><errors><trip><errors>${error}</errors></trip></errors></refusal>`,
  );
  expect(problem?.errors).toEqual([{ pointer: "/trip/to", detail: "No such airport." }]);
});

it("reads Django REST framework's map when it was printed", () => {
  expect(toProblem("{'to': [ErrorDetail(string='No such airport.', code='invalid')]}").errors).toEqual([
    { pointer: "/to", detail: "No such airport." },
  ]);
});
