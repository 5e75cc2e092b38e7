import { BuiltInAgent, CopilotRuntime, createCopilotRuntimeHandler } from "@copilotkit/runtime/v2";

export async function serve(guarded) {
  const { model, tools } = await import("../recipes/copilotkit/app.ts");
  const { agent } = await import("../recipes/copilotkit/agent.ts");
  const agents = { default: guarded ? agent : new BuiltInAgent({ model, tools, maxSteps: 20 }) };
  return createCopilotRuntimeHandler({ runtime: new CopilotRuntime({ agents }), basePath: "/api" });
}
