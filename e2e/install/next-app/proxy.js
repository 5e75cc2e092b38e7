import { NextResponse } from "next/server";

/** No inline script or style without the nonce, and no images at all. */
export function proxy(request) {
  const nonce = btoa(crypto.randomUUID());
  const policy = `default-src 'none'; script-src 'nonce-${nonce}' 'strict-dynamic'; style-src 'self'`;
  const headers = new Headers(request.headers);
  headers.set("Content-Security-Policy", policy);
  const response = NextResponse.next({ request: { headers } });
  response.headers.set("Content-Security-Policy", policy);
  return response;
}
