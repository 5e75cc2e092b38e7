import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

// The server of `langgraph dev`. Unlike the embedded one, it cancels runs and says why one failed.

process.env.LOG_LEVEL = "silent";
const { startServer } = await import("@langchain/langgraph-api/server");

// It loads its graphs from files, outside the tests' own modules.
const cwd = await mkdtemp(join(tmpdir(), "langgraph-"));
await writeFile(join(cwd, "graph.mjs"), "export default () => globalThis.agentUnderTest;");
const graphs = { agent: "graph.mjs:default" };
const { host, cleanup } = await startServer({ host: "127.0.0.1", port: 0, nWorkers: 20, cwd, graphs });
afterAll(() => cleanup().finally(() => rm(cwd, { recursive: true })));

/** Passes requests on to the server, which runs this agent. */
export function serveGraph(agent) {
  globalThis.agentUnderTest = agent;
  return async (request) => {
    const { pathname, search } = new URL(request.url);
    const { method, signal } = request;
    const body = (await request.text()) || undefined;
    const headers = { "content-type": "application/json" };
    return fetch(`http://${host}${pathname}${search}`, { method, headers, body, signal });
  };
}
