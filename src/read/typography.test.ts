import { expect, it } from "vitest";
import { toProblem } from "./toProblem.js";

const typeset = (text: string): string =>
  text
    .replace(/(?<=^| )'/g, "‘")
    .replace(/(?<=^| )"/g, "“")
    .replaceAll("'", "’")
    .replaceAll('"', "”")
    .replaceAll(" ", "\u00a0");

const PLACES: ((text: string) => unknown)[] = [
  (text) => new Error(text),
  (text) => ({ status: 409, title: text }),
  (text) => ({ status: 400, message: [text] }),
  (text) => ({ email: text }),
];

it.each([
  "Rate limit reached. Try again in 20 seconds.",
  "Your credit balance is too low",
  "Client error '404 Not Found' for url 'https://a.test/b'",
  "Error executing tool 'ship': HTTP 429",
  "A request with this key is still being processed",
  "Request was aborted.",
  'relation "staff" does not exist',
  "Something went wrong",
  "email must be an address",
  "can't be blank",
])("reads %j alike with no-break spaces and curly quotes", (text) => {
  for (const place of PLACES) {
    const plain = toProblem(place(text), { now: 0 });
    const set = toProblem(place(typeset(text)), { now: 0 });
    const spelled = JSON.stringify(set).replaceAll("\u00a0", " ").replace(/[‘’]/g, "'");
    expect(JSON.parse(spelled)).toEqual(plain);
  }
});

it("shows a message as its author set it", () => {
  const message = "Le fichier “d’été” dépasse 10\u00a0Mo\u202f!";
  expect(toProblem(`HTTP 413: ${message}`)).toMatchObject({ kind: "too_large", detail: message });
});

it("takes a curly quote inside data for part of its string", () => {
  const problem = toProblem("Error code: 404 - {'error': {'message': 'Can’t find “Oslo”'}}");
  expect(problem.detail).toBe("Can’t find “Oslo”");
});
