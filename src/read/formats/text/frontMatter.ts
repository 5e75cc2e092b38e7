import type { TextFormat } from "../format.js";

/** Cloudflare's Markdown errors put their facts in flat front matter. */
export const frontMatter: TextFormat = {
  pattern: /^---\r?\n(.{1,2000}?)\r?\n---/s,
  read: ([facts = ""], scope) =>
    scope.read(Object.fromEntries(facts.split(/\r?\n/).map((line) => line.split(": ")))),
};
