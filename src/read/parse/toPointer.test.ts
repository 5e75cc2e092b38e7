import { expect, it } from "vitest";
import { toPointer } from "./toPointer.js";

it.each(
  [
    "#/legs/1/to",
    "/legs/1/to",
    "legs[1].to",
    "$.legs[1].to",
    "legs[1][to]",
    "legs.1.to",
    "legs[1]['to']",
    ["legs", 1, { key: "to" }],
  ].map((path) => [path]),
)("spells %j as a pointer", (path) => {
  expect(toPointer(path)).toBe("/legs/1/to");
});

it("escapes and decodes keys", () => {
  expect([toPointer(["a/b~c"]), toPointer("#/first%20name"), toPointer("#/100%")]).toEqual([
    "/a~1b~0c",
    "/first name",
    "/100%",
  ]);
});
