import { MemorySaver } from "@langchain/langgraph";
import { createEmbedServer } from "@langchain/langgraph-api/experimental/embed";

/** LangGraph's own server, in this process, for one agent. */
export function serveGraph(agent) {
  const threads = {
    get: async (id) => ({ thread_id: id, metadata: { graph_id: "agent" } }),
    set: (id) => threads.get(id),
  };
  return createEmbedServer({ graph: { agent: agent.graph }, checkpointer: new MemorySaver(), threads }).fetch;
}

export async function loadAgent(guarded) {
  const { agent } = await import("../recipes/langgraph/agent.ts");
  const { createAgent } = await import("langchain");
  const { model, tools } = await import("../recipes/langgraph/app.ts");
  return guarded ? agent : createAgent({ model, tools });
}

export const serve = async (guarded) => serveGraph(await loadAgent(guarded));
