import { expect, it } from "vitest";
import { toProblem } from "./toProblem.js";

/** Each opens one of the parsers, which then meets the worst that it can. */
const OPENINGS = [
  "",
  "Error code: 400 - {'error': {'message': '",
  "Failed: {'a': ",
  'Traceback (most recent call last):\n  File "a", line 1\n',
  "1 validation error for Trip\n",
  "<error a",
];
const UNITS = [
  "a",
  " ",
  "\n",
  "\\",
  "'",
  "[",
  "<",
  "a.",
  "a: ",
  "Error: ",
  "aError(",
  "{'a':",
  "  a [type=",
  "429 ",
  "\u00a0",
  " [json-pointer:",
];

function time(text: string): number {
  const runs = [1, 2, 3].map(() => {
    const start = performance.now();
    toProblem({ status: 400, message: text });
    return performance.now() - start;
  });
  return Math.min(...runs);
}

it.each(OPENINGS)("takes time in line with the length of a text that opens with %j", (opening) => {
  for (const unit of UNITS) {
    const [short = 0, long = 0] = [2 ** 14, 2 ** 18].map((length) =>
      time(opening + unit.repeat(length / unit.length)),
    );
    // Sixteen times the text would take 256 times as long if a parser were quadratic.
    expect(long, JSON.stringify(unit)).toBeLessThan(short * 64 + 50);
  }
});
