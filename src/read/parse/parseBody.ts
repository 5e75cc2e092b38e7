import { attempt } from "../values.js";
import { parseXml } from "./parseXml.js";

/** An ID too long for a JavaScript number, which parsing would round. */
const LONG_ID = /(id"\s*:\s*)(\d{16,})(?=\s*[,}])/gi;

/** The object or array that a text holds, if it holds one. */
export function parseJson(text: string): unknown {
  // Tools that write for a model like to fence their JSON.
  const json = text.startsWith("```") ? text.trimEnd().replace(/^```\w*|```$/g, "") : text;
  if (!/^\s*[{[]/.test(json)) return;
  return attempt(() => JSON.parse(json.trim().replace(LONG_ID, '$1"$2"')));
}

/** A body as data, judged by its content since content types are often wrong. Pages give nothing. */
export function parseBody(body: unknown, hasFailed = false): unknown {
  if (ArrayBuffer.isView(body) || body instanceof ArrayBuffer) {
    return parseBody(new TextDecoder().decode(body as ArrayBuffer), hasFailed);
  }
  if (typeof body !== "string") return body;
  if (/^\s*</.test(body)) return parseXml(body, hasFailed);
  const parsed = /^\s*"/.test(body) ? attempt(() => JSON.parse(body)) : parseJson(body);
  return parsed ?? body;
}
