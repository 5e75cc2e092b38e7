import { z } from "zod";

/** An HTTP reply. A member that the paste does not show is `undefined`, which is not the same as empty. */
export interface Reply {
  status?: number;
  headers?: Record<string, string>;
  body?: string;
  method?: string;
  /** Where the last redirect led. */
  redirectedTo?: string;
}

/** Why a paste cannot be read, and what to do about it. */
export class PasteError extends Error {}

export const requestOnly = (): PasteError =>
  new PasteError(
    "This is a request, with no reply. In the network panel, copy the response or the HAR instead.",
  );

export function toHeaders(pairs: [name: string, value: string][]): Record<string, string> {
  const headers = new Map<string, string>();
  for (const [name, value] of pairs) {
    const earlier = headers.get(name.toLowerCase());
    headers.set(name.toLowerCase(), earlier ? `${earlier}, ${value.trim()}` : value.trim());
  }
  return Object.fromEntries(headers);
}

/** Headers as a HAR and Firefox list them. */
export const headerListSchema = z
  .array(z.object({ name: z.string(), value: z.string() }))
  .transform((list) => toHeaders(list.map(({ name, value }) => [name, value])));
