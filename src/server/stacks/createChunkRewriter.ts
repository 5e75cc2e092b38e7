import { asTurnedAway } from "../../conversation/readCall.js";
import { findProblem } from "../../read/findProblem.js";
import { STOPPED_PROBLEM } from "../../recovery/reduce.js";
import type { AgentGuard } from "./createAgentGuard.js";
import type { CallGroups } from "./wrapTools.js";

export interface Chunk {
  type: string;
  toolCallId?: string;
  toolName?: string;
  toolMetadata?: object;
  output?: unknown;
  errorText?: string;
}

/** Puts what the guard knows into the chunks of one run. */
export interface ChunkRewriter {
  /** Gives the page each tool's facts, and the failure in place of the model's version of it. */
  pass(chunk: Chunk): Chunk;
  /** For a run that has failed, the results of the calls that never reached their tools. */
  unsent(): Chunk[];
}

export function createChunkRewriter(guard: AgentGuard, groups: CallGroups): ChunkRewriter {
  /** The calls of guarded tools that have no result yet. */
  const waiting = new Set<string>();

  return {
    pass(chunk) {
      const { type, toolCallId = "", toolName, output } = chunk;
      const wasWaiting = /^tool-(output-|input-error)/.test(type) && waiting.delete(toolCallId);
      const facts = toolName && guard.factsAbout(toolName);
      if (facts && type.startsWith("tool-input-")) {
        groups.assignGroup(toolCallId);
        if (!facts.external && type !== "tool-input-error") waiting.add(toolCallId);
        return { ...chunk, toolMetadata: { ...chunk.toolMetadata, problem: facts } };
      }
      if (type !== "tool-output-available") return chunk;
      const failure = guard.failures.get(toolCallId);
      if (failure) return { ...chunk, output: failure };
      // These frameworks give their own refusal of a call as its ordinary result.
      const refusal = wasWaiting && !guard.failures.has(toolCallId) && findProblem(output);
      return refusal ? { ...chunk, output: { problem: asTurnedAway(refusal) } } : chunk;
    },

    unsent() {
      const output = { problem: { ...STOPPED_PROBLEM, outcome: "not_started" } };
      return [...waiting]
        .filter((id) => !guard.failures.has(id))
        .map((toolCallId) => ({ type: "tool-output-available", toolCallId, output }));
    },
  };
}
