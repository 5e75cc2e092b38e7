import { type Reply, requestOnly } from "./reply.js";

/** Chrome's and Safari's consoles, and then Firefox's. */
const CONSOLE_LINES = [
  /^(?:\S+:\d+ +)?(?<method>[A-Z]+) https?:\/\/\S+ (?:net::\w+ )?(?<status>[2-5]\d\d)(?: \(.*\))?$/m,
  /Failed to load resource: the server responded with a status of (?<status>[2-5]\d\d)/,
  /^(?:[\d:.]+ )?(?:XHR ?)?(?<method>[A-Z]+)\s+https?:\/\/\S+\s+\[HTTP\/[\d.]+ (?<status>[2-5]\d\d)/m,
];
const COPIED_AS_CODE = /^(?:await )?fetch\(["']|^Invoke-WebRequest /m;

/** Reads the line that a browser's console logs for a failed request. */
export function readConsole(text: string): Reply | undefined {
  const found = CONSOLE_LINES.map((line) => line.exec(text)?.groups).find(Boolean);
  if (found) return { method: found.method, status: Number(found.status) };
  if (COPIED_AS_CODE.test(text)) throw requestOnly();
}
