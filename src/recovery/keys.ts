/** Unlike `randomUUID`, this also works on pages that are not served over HTTPS. */
export function randomId(bytes = 10): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");
}

const encoder = new TextEncoder();

// Engines format small integers many times faster than those above 2 ** 30.
const fourDigits = (bits: number): string => bits.toString(16).padStart(4, "0");
const toHex = (half: number): string => fourDigits(half >>> 16) + fourDigits(half & 0xffff);

/** 64-bit FNV-1a, in two halves because BigInt is slow. Its prime is 2 ** 40 + 0x1b3. */
export function hash(text: string): string {
  let high = 0xcbf29ce4;
  let low = 0x84222325;
  for (const byte of encoder.encode(text)) {
    low = (low ^ byte) >>> 0;
    const product = low * 0x1b3;
    high = (high * 0x1b3 + Math.floor(product / 2 ** 32) + (low << 8)) >>> 0;
    low = product >>> 0;
  }
  return toHex(high) + toHex(low);
}

/** A hash that can be stored: under another intent, the same text gives another. */
export const salted = (intentId: string, text: string): string => hash(`${intentId} ${text}`);

/** An ID as long as a random one, and the same on any machine. */
export function derivedId(...parts: unknown[]): string {
  const text = JSON.stringify(parts);
  return hash(text) + salted("id", text).slice(0, 4);
}

/** Derived rather than drawn, so that a step whose record was lost still gets the same key. */
export function idempotencyKey(intentId: string, round: number, stepKey?: string): string {
  return intentId + hash(JSON.stringify([round, stepKey]));
}
