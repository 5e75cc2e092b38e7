import { MAX_DEPTH } from "../limits.js";
import { asRecord, type Fields, isRecord } from "../values.js";

const XML_TOKEN =
  /<!\[CDATA\[(.*?)(?:\]\]>|$)|<(\/?)(?:[\w.-]+:)?([a-z][\w.-]*)(\s[^<>]*|\/)?>|<[^<>]*>|([^<]+)/gis;
/** Other attributes mostly describe the markup, as `type="array"` does. */
const TELLING_ATTRIBUTE = /\s(status|success|code|message|msg|field)=(?:"([^"]*)"|'([^']*)')/gi;
const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

/** The root elements of replies. Other markup in a success is a document that the caller asked for. */
const REPLY = /(?:errors?|response)$|^(?:fault|problem|DeleteResult|multistatus|Envelope)$/i;
const PAGE = /^(?:html|head|title|body|h\d|p|pre|div|span|center|br|b|a|meta|script|style|table|svg)$/i;

/** Children that form a list even when there is one of them, or none. */
const ALWAYS_LISTS: Record<string, string[]> = {
  DeleteResult: ["Deleted", "Error"],
  multistatus: ["response"],
};

/** Elements that only give structure to what is inside them. */
const CONTAINERS: Record<string, (children: Fields) => unknown> = {
  // SOAP.
  Envelope: ({ Body }) => Body,
  // XML-RPC, where a fault is <value><struct><member><name/><value><string/>…
  struct: ({ member }) =>
    Object.fromEntries(
      [member]
        .flat()
        .filter(isRecord)
        .map(({ name, value }) => [typeof name === "string" ? name : "", value]),
    ),
  value: (children) => Object.values(children)[0],
  fault: ({ value }) => value,
};

interface Element {
  name: string;
  text: string;
  children?: Fields;
}

const lookUp = <T>(table: Record<string, T>, name: string): T | undefined =>
  Object.hasOwn(table, name) ? table[name] : undefined;

function decodeEntities(text: string): string {
  return text.replace(/&(?:#(x[\da-f]{1,5}|\d{1,6})|(\w{2,4}));/g, (entity, number, name) =>
    number ? String.fromCodePoint(Number(`0${number}`)) : (ENTITIES[name] ?? entity),
  );
}

function open(name: string, attributes?: string): Element {
  const members: [string, unknown][] = lookUp(ALWAYS_LISTS, name)?.map((list) => [list, []]) ?? [];
  for (const [, key = "", double, single = ""] of attributes?.matchAll(TELLING_ATTRIBUTE) ?? []) {
    members.push([key, decodeEntities(double ?? single)]);
  }
  return { name, text: "", children: members.length > 0 ? Object.fromEntries(members) : undefined };
}

function elementToValue({ name, text, children }: Element): unknown {
  const words = text.trim();
  // RFC 9457 writes array items as <i>, and its status is a number.
  if (!children) return (name === "status" && Number(words)) || words;
  if (children.i !== undefined) return [children.i].flat();
  return lookUp(CONTAINERS, name)?.(children) ?? (words ? { message: words, ...children } : children);
}

function close(element: Element, parent: Element): void {
  const value = elementToValue(element);
  parent.children ??= {};
  const siblings = lookUp(parent.children, element.name);
  if (Array.isArray(siblings)) siblings.push(value);
  else parent.children[element.name] = siblings === undefined ? value : [siblings, value];
}

/** An XML reply, in the shape that its JSON twin would have. A failure may have any root but a page's. */
export function parseXml(xml: string, hasFailed: boolean): unknown {
  const isReply = (root: string) => (hasFailed ? !PAGE.test(root) : REPLY.test(root));
  const document = open("");
  const path = [document];
  for (const [, cdata, closing, name, attributes, text] of xml.matchAll(XML_TOKEN)) {
    if (!name) {
      (path.at(-1) ?? document).text += cdata ?? decodeEntities(text ?? "");
      continue;
    }
    if (path.length > MAX_DEPTH || (path.length === 1 && !isReply(name))) return;
    if (!closing) path.push(open(name, attributes));
    if (closing || attributes?.endsWith("/")) close(path.pop() ?? document, path.at(-1) ?? document);
    if (path.length <= 1) break;
  }
  const [root = "", content] = Object.entries(asRecord(document.children))[0] ?? [];
  return /(?:error|^fault)$/i.test(root) ? { error: content } : content;
}
