import type { StepRunner } from "../recovery/options.js";

// LangChain would drop a symbol as it copies the options.
const STEP = "~problem-ui.step";

export function withSteps<Options extends object>(options: Options, step: StepRunner): Options {
  return { ...options, [STEP]: step };
}

/** Inside a guarded tool or MCP handler, the `step` function for the call whose options these are. */
export function stepsOf(options: object): StepRunner {
  const step = (options as { [STEP]?: StepRunner })[STEP];
  if (!step) throw new Error("problem-ui: stepsOf() needs the options of a guarded tool's own call.");
  return step;
}
