import { MAX_DEPTH } from "../limits.js";
import type { Fields } from "../values.js";

const TOKEN =
  /<!\[CDATA\[([\s\S]*?)(?:\]\]>|$)|<(\/?)(?:[\w.-]+:)?([a-z][\w.-]*)(\s[^<>]*|\/)?>|<[^<>]*>|([^<]+)/gi;
const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

/** The root elements of error and batch replies. Any other markup is a page or a document. */
const ROOT = /^(?:\w*Errors?|\w*Response|problem|DeleteResult|multistatus)$/i;

/** Children that form a list even when there is one of them, or none. */
const LISTS: Record<string, string[]> = { DeleteResult: ["Deleted", "Error"], multistatus: ["response"] };

interface Element {
  name: string;
  text: string;
  children?: Fields;
}

function decode(text: string): string {
  return text.replace(/&(?:#(x[\da-f]{1,5}|\d{1,6})|(amp|lt|gt|quot|apos));/g, (entity, number, name) =>
    number ? String.fromCodePoint(Number(`0${number}`)) : (ENTITIES[name] ?? entity),
  );
}

function open(name: string): Element {
  const lists = Object.hasOwn(LISTS, name) ? LISTS[name] : undefined;
  return { name, text: "", children: lists && Object.fromEntries(lists.map((list) => [list, []])) };
}

function close({ name, text, children }: Element, parent: Element): void {
  // RFC 9457 writes array items as <i>, and its status is a number.
  const items = children?.i === undefined ? undefined : [children.i].flat();
  const value = items ?? children ?? ((name === "status" && Number(text)) || text.trim());
  parent.children ??= {};
  const siblings = Object.hasOwn(parent.children, name) ? parent.children[name] : undefined;
  if (Array.isArray(siblings)) siblings.push(value);
  else parent.children[name] = siblings === undefined ? value : [siblings, value];
}

/** An XML error or batch reply, in the shape that its JSON twin would have. */
export function parseXml(xml: string): unknown {
  const document = open("");
  const path = [document];
  for (const [, cdata, closing, name, attributes, text] of xml.matchAll(TOKEN)) {
    if (!name) (path.at(-1) ?? document).text += cdata ?? decode(text ?? "");
    else {
      if (path.length > MAX_DEPTH || (path.length === 1 && !ROOT.test(name))) return;
      if (!closing) path.push(open(name));
      if (closing || attributes?.endsWith("/")) close(path.pop() ?? document, path.at(-1) ?? document);
      if (path.length <= 1) break;
    }
  }
  const [name = "", content] = Object.entries(document.children ?? {})[0] ?? [];
  return /Error$/i.test(name) ? { error: content } : content;
}
