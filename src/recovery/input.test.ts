import { expect, test } from "vitest";
import { describeDifference, differences, digestInput, summarise } from "./input.js";

const file = new File(["text"], "a.txt");
function form(entries) {
  const data = new FormData();
  for (const [name, value] of Object.entries(entries)) data.set(name, value);
  return data;
}
class Order {
  constructor(members) {
    Object.assign(this, members);
  }
}
function ownOrder() {
  const order = new Order({ id: 1 });
  return Object.assign(order, { self: order });
}
function cycle() {
  const value = { name: "a" };
  return Object.assign(value, { self: value });
}

test.each([
  [
    { a: 1, b: [2] },
    { b: [2], a: 1, c: undefined },
  ],
  [{ due: new Date(0) }, { due: new Date(0) }],
  [{ file }, { file }],
  [form({ to: "a", file, none: new File([], "") }), form({ to: "a", file, none: new File([], "") })],
  [new Set([1]), new Set([1])],
  [cycle(), cycle()],
  [new Order({ id: 1, line: new Order({ due: new Date(0) }) }), { id: 1, line: { due: new Date(0) } }],
  [ownOrder(), ownOrder()],
])("%o equals its twin", (a, b) => {
  expect(digestInput(a)).toBe(digestInput(b));
});

test.each([
  ["C++", "C#"],
  [new Order({ id: 1 }), new Order({ id: 2 })],
  [new Order({}), new Order({})],
  [new Order({ persist: cycle }), new Order({ persist: cycle })],
  ["Acme", "ACME"],
  [1, "1"],
  [{ a: null }, {}],
  [
    [1, 2],
    [2, 1],
  ],
  [{ due: new Date(0) }, { due: new Date(1) }],
  [file, new File(["text"], "a.txt")],
  [form({ to: "a" }), form({ to: "b" })],
])("%o differs from %o", (a, b) => {
  expect(digestInput(a)).not.toBe(digestInput(b));
});

test("a summary names the first values, and no secret", () => {
  const input = {
    auth: { user: "root" },
    password: "otter",
    to: "a@example.com",
    note: "Bearer FAKE0123456789abcdef",
    rows: [1, 2, 3],
  };
  expect(summarise(input)).toEqual([
    { pointer: "/to", value: "a@example.com" },
    { pointer: "/note", value: "Bearer [redacted]" },
    { pointer: "/rows/0", value: "1" },
    { pointer: "/rows/1", value: "2" },
  ]);
});

test("a value with no name is shown only if it is plainly an address or an ID", () => {
  expect(
    ["INV-1007", "a@example.com", "otter-lantern", "otter_lantern", "hunter2", 4711].map(
      (input) => !!summarise(input),
    ),
  ).toEqual([true, true, false, false, false, false]);
});

test("a change says that a secret changed, and not to what", () => {
  const changes = differences({ token: "a1", rows: ["x", "y"] }, { token: "b2", rows: ["y"], days: 3 });
  expect(changes.map(describeDifference)).toEqual([
    { pointer: "/token" },
    { pointer: "/rows", was: "x" },
    { pointer: "/days", value: "3" },
  ]);
});

class Payment {
  currency = "EUR";
  #cents;
  constructor(cents) {
    this.#cents = cents;
  }
  get cents() {
    return this.#cents;
  }
}

test("instances that differ only in a private field are told apart by its getter", () => {
  expect(digestInput(new Payment(1))).toBe(digestInput(new Payment(1)));
  expect(digestInput(new Payment(1))).not.toBe(digestInput(new Payment(2)));
});
