import type { FieldError } from "../../../problem/problem.js";
import { MAX_ITEMS } from "../../limits.js";
import { toPointer } from "../../parse/toPointer.js";
import type { TextFormat } from "../format.js";

// Servers that name the field only inside a fixed sentence.

function readFastifySentence(sentence: string): FieldError {
  const [, path = "", detail] = /^\w+(\S*) (.*)/s.exec(sentence) ?? [];
  const missing = /required property '(.{1,200})'/.exec(sentence)?.[1];
  return { pointer: (missing ? `${path}/${missing}` : path) || undefined, detail };
}

export const fastify: TextFormat = {
  pattern: /^((?:body|querystring|params|headers)(?:\/\S*)? must .*)/s,
  read: ([all = ""]) => ({
    errors: all.split(/, (?=(?:body|querystring|params|headers)\b)/, MAX_ITEMS + 1).map(readFastifySentence),
  }),
};

export const slackPointer: TextFormat = {
  pattern: /^(?:\[ERROR\] )?(.+) \[json-pointer:(\S+)\]$/,
  read: ([detail, pointer]) => ({ errors: [{ pointer, detail }] }),
};

export const graphqlVariable: TextFormat = {
  pattern: /^Variable "\$(\w+)" got invalid value .{0,5000}?(?: at "(\S+)")?; (.*)/s,
  read: ([name, path, detail]) => ({
    kind: "invalid_input",
    errors: [{ pointer: toPointer(path ?? name), detail }],
  }),
};
