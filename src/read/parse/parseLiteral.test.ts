import fc from "fast-check";
import { expect, it } from "vitest";
import { parseLiteral } from "./parseLiteral.js";

const SEEDED = { seed: 9457, numRuns: 300 };

const text = fc.string({ unit: fc.constantFrom(..."ab '\"\\\n\t\r{}[](),:=<>é\x07") });
const { data } = fc.letrec((tie) => ({
  data: fc.oneof(
    fc.array(tie("value"), { maxLength: 4 }),
    fc.dictionary(text, tie("value"), { maxKeys: 4, noNullPrototype: true }),
  ),
  value: fc.oneof({ maxDepth: 3 }, fc.constantFrom(null, true, false, -1.5), fc.integer(), text, tie("data")),
}));

/** What Python's repr gives. */
function repr(value): string {
  if (Array.isArray(value)) return `[${value.map(repr).join(", ")}]`;
  if (typeof value === "string") {
    const escaped = JSON.stringify(value).slice(1, -1).replaceAll("\\u0007", "\\x07");
    return `'${escaped.replace(/\\(.)|'/g, (all, letter) => (letter === '"' ? '"' : letter ? all : "\\'"))}'`;
  }
  if (typeof value === "number") return String(value);
  if (!value || value === true) return { null: "None", true: "True", false: "False" }[value];
  return `{${Object.entries(value)
    .map(([key, member]) => `${repr(key)}: ${repr(member)}`)
    .join(", ")}}`;
}

it("reads back any value from its repr or its JSON, whatever follows", () => {
  const property = fc.property(data, text, (value, after) => {
    expect(parseLiteral(repr(value) + after)).toEqual({ value });
    expect(parseLiteral(JSON.stringify(value, null, 2) + after)).toEqual({ value });
  });
  fc.assert(property, SEEDED);
});

it("says so when a literal is cut, wherever that is", () => {
  const property = fc.property(data, fc.nat(), (value, place) => {
    const whole = repr(value);
    expect(parseLiteral(whole.slice(0, place % whole.length)).cut).toBe("end");
  });
  fc.assert(property, SEEDED);
});

it("reads tuples, calls and reprs, and rounds no ID", () => {
  const source =
    "{'loc': ('a', 1), 'why': ValueError('No'), 'at': <Pool 4>, 'by': User(id=12345678901234567890)}";
  expect(parseLiteral(source).value).toEqual({
    loc: ["a", 1],
    why: "ValueError: No",
    at: null,
    by: { id: "12345678901234567890" },
  });
});

it("keeps __proto__ as a plain member", () => {
  expect(Object.keys(parseLiteral("{'__proto__': {'isError': True}}").value as object)).toEqual([
    "__proto__",
  ]);
});

it.each(["[", "{'a': ", "[1, "])("stops at its limits in a mebibyte of %j", (unit) => {
  expect(parseLiteral(`[${unit.repeat(2 ** 20 / unit.length)}`).cut).toBe("limit");
});

it("stops at its limit in a long, flat list", () => {
  expect(parseLiteral(`[${"1, ".repeat(2 ** 18)}]`).cut).toBe("limit");
});
