/** Unlike `randomUUID`, this also works on pages that are not served over HTTPS. */
export function randomId(bytes = 10): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");
}

/** 64-bit FNV-1a. */
export function hash(text: string): string {
  let value = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text)) {
    value = BigInt.asUintN(64, (value ^ BigInt(byte)) * 0x100000001b3n);
  }
  return value.toString(16).padStart(16, "0");
}

/** Derived rather than drawn, so that a step whose checkpoint was lost still gets the same key. */
export function idempotencyKey(intentId: string, revision: number, stepKey?: string): string {
  return intentId + hash(JSON.stringify([revision, stepKey]));
}
