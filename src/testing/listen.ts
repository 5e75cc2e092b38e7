import { once } from "node:events";
import { createServer } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { onTestFinished } from "vitest";

/** Serves a fetch handler on loopback until the test ends, and gives its address. */
export async function listen(handler) {
  const server = createServer(getRequestListener(handler, { overrideGlobalObjects: false })).listen(
    0,
    "127.0.0.1",
  );
  await once(server, "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return `http://127.0.0.1:${server.address().port}`;
}
