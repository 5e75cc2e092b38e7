import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";

async function listen(listener?: RequestListener) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  return { server, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

/** The URL of a loopback server that lives as long as the test. */
export async function serve(listener: RequestListener): Promise<string> {
  const { server, url } = await listen(listener);
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return url;
}

export const serveJson = (status: number, body: unknown, headers?: Record<string, string>): Promise<string> =>
  serve((_request, response) =>
    response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body)),
  );

/** The URL of a server that has just been shut down. */
export async function closedUrl(): Promise<string> {
  const { server, url } = await listen();
  await once(server.close(), "close");
  return url;
}
