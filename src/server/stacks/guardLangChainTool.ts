import type { RunContext } from "../../recovery/options.js";
import { copyWith } from "../copyWith.js";
import { withSteps } from "../stepsOf.js";
import type { AgentGuard } from "./createAgentGuard.js";
import { runToEnd } from "./runToEnd.js";

/** A LangChain tool, by shape. One that the provider runs has no `_call`. */
export interface LangChainTool {
  name: string;
  schema?: unknown;
  responseFormat?: string;
  _call?(input: unknown, callbacks: Callbacks | undefined, config: { signal?: AbortSignal }): unknown;
}

interface Callbacks {
  handleToolEvent(progress: unknown): unknown;
}

/** LangGraph pauses or redirects a run by throwing one of these. */
export const isInterrupt = (error: unknown): boolean => !!(error as { is_bubble_up?: boolean })?.is_bubble_up;

/**
 * The tool with the guard inside it. Outside `_call`, its input is not yet parsed and its result is already
 * text, in which a failed `Response` looks like a success.
 */
export function guardLangChainTool(tool: LangChainTool, id: string, guard: AgentGuard): LangChainTool {
  const hasArtifact = tool.responseFormat === "content_and_artifact";

  const _call: LangChainTool["_call"] = async (input, callbacks, config) => {
    let artifact: unknown;
    let pause: unknown;
    async function run(sent: unknown, { step, signal }: RunContext): Promise<unknown> {
      const started = tool._call?.(sent, callbacks, withSteps({ ...config, signal }, step));
      const result = await runToEnd(started, (progress) => callbacks?.handleToolEvent(progress));
      if (!hasArtifact) return result;
      const [content, extra] = result as unknown[];
      artifact = extra;
      return content;
    }
    function isPause(error: unknown): boolean {
      if (isInterrupt(error)) pause = error;
      return !!pause;
    }
    const output = await guard.run(
      { id, tool: tool.name, input, group: 0, signal: config.signal, isPause },
      run,
    );
    if (pause) throw pause;
    return hasArtifact ? [output, artifact] : output;
  };
  return copyWith(tool, { _call });
}
