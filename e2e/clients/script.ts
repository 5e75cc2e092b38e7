import type { RequestListener } from "node:http";
import type { Problem, ReadContext } from "problem-ui/core";
import { readFailure, readResult } from "../../src/read/readFailure.ts";
import { serve } from "../../src/read/testing/serve.ts";

export { createdBy } from "../../src/read/testing/replies.ts";
export { closedUrl } from "../../src/read/testing/serve.ts";

export const FAKE_KEY = "fake-key-do-not-show";

export const answer =
  (status: number, body: unknown, headers?: Record<string, string>): RequestListener =>
  (_request, response) =>
    response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));

export const reset: RequestListener = (request) => request.socket.destroy();

export const hang: RequestListener = () => {};

export const redirect: RequestListener = (_request, response) =>
  response.writeHead(303, { location: "/receipt" }).end();

/** A loopback server that reads each request whole, and then plays its next move. The last one repeats. */
export async function play(...moves: RequestListener[]) {
  const server = { url: "", requests: 0 };
  server.url = await serve((request, response) => {
    request.resume().on("end", () => moves[Math.min(server.requests++, moves.length - 1)](request, response));
  });
  return server;
}

/** Reads a call as the hooks and the guard do, whether it throws or resolves. */
export const read = (call: PromiseLike<unknown>, context?: ReadContext): Promise<Problem | undefined> =>
  Promise.resolve(call).then(
    (result) => readResult(result, context),
    (error) => readFailure(error, context),
  );
