/** No framework may report on a test to its makers. */
export const NO_TELEMETRY = {
  DO_NOT_TRACK: "1",
  COPILOTKIT_TELEMETRY_DISABLED: "true",
  LANGSMITH_TRACING: "false",
  MASTRA_TELEMETRY_DISABLED: "1",
  OPENAI_AGENTS_DISABLE_TRACING: "1",
};
