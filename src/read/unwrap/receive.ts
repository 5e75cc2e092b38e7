import { MAX_ERROR_BYTES, MAX_READ_MS, MAX_SUCCESS_BYTES } from "../limits.js";
import type { Fields } from "../values.js";
import { findReply, findResponse } from "./findReply.js";
import type { Reply } from "./readReply.js";

const STREAM_OR_FILE = /event-stream|nd-?json|jsonl|json-seq|stream\+|^(?:image|audio|video|font)\/|pdf|zip/i;

/** How long a 2xx of doubtful type and length may take before it counts as a stream. */
const GLANCE_MS = 50;

type Received = Pick<Reply, "body" | "truncated" | "brokenBy" | "stalled">;

interface Patience {
  bytes: number;
  ms: number;
  /** Stop as soon as the text is seen to be neither JSON nor XML. */
  structuredOnly?: boolean;
}

function patienceFor({ status, headers }: Response): Patience | undefined {
  if (status >= 400) return { bytes: MAX_ERROR_BYTES, ms: MAX_READ_MS };
  const type = headers.get("content-type") ?? "";
  if (STREAM_OR_FILE.test(type)) return;
  const ends = /json|xml/i.test(type) || headers.has("content-length");
  return { bytes: MAX_SUCCESS_BYTES, ms: ends ? MAX_READ_MS : GLANCE_MS, structuredOnly: true };
}

async function readStream(stream: ReadableStream<Uint8Array>, patience: Patience): Promise<Received> {
  const reader = stream.getReader();
  const decoder = new TextDecoder();
  let body = "";
  let bytes = 0;
  let heardAt = Date.now();
  const ending: Omit<Received, "body"> = {};
  // Cancelling a clone settles only when the original is done too, so it is never awaited.
  const stop = () => {
    ending.truncated = true;
    ending.stalled = Date.now() - heardAt > MAX_READ_MS / 2;
    reader.cancel().catch(() => {});
  };
  const timer = setTimeout(stop, patience.ms);
  try {
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const text = decoder.decode(chunk.value, { stream: true });
      const isProse = patience.structuredOnly && bytes === 0 && /^\s*[^\s{[<]/.test(text);
      heardAt = Date.now();
      body += text;
      bytes += chunk.value.length;
      if (isProse || bytes > patience.bytes) stop();
    }
  } catch (error) {
    ending.truncated = true;
    ending.brokenBy = error;
  }
  clearTimeout(timer);
  return { body: ending.truncated ? body.slice(0, patience.bytes) : body, ...ending };
}

/** Takes in a body within the limits of size and time, from a clone. It never rejects. */
export async function receive(response: Response): Promise<Received> {
  try {
    const patience = patienceFor(response);
    const stream = patience && response.clone().body;
    if (!stream) return {};
    const received = await readStream(stream, patience);
    // An endless error body would otherwise hold its connection open.
    if (received.truncated && response.status >= 400) response.body?.cancel().catch(() => {});
    return received;
  } catch {
    // The body was already used, which leaves the status and the headers.
    return {};
  }
}

/** The reply in a client's response or error, with the body of its Response if nobody has read that yet. */
export async function receiveReply(source: Fields): Promise<Reply> {
  const response = findResponse(source);
  return { ...findReply(source), ...(response && (await receive(response))) };
}
