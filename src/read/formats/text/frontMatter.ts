import type { TextFormat } from "../format.js";

/** Cloudflare's Markdown errors put their facts in flat front matter. */
export const frontMatter: TextFormat = {
  pattern: /^---\n(.{1,2000}?)\n---/s,
  read: ([facts = ""], scope) =>
    scope.read(Object.fromEntries(facts.split("\n").map((line) => line.split(": ")))),
};
