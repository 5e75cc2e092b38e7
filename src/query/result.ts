"use client";

import { useMemo } from "react";
import type { ProblemHandlers } from "../problem/handlers.js";
import type { Problem } from "../problem/problem.js";
import { type AgentPayload, toAgentPayload } from "../problem/toAgentPayload.js";
import type { ReadContext } from "../read/context.js";
import type { RefreshAuth } from "./shareRefresh.js";

/** What both hooks take besides React Query's own options. */
export interface ProblemOptions extends Pick<ReadContext, "operation" | "tool" | "rules"> {
  /** Runs once on a 401, for all concurrent calls of this `QueryClient`. The request is then repeated once. */
  refreshAuth?: RefreshAuth;
}

/** What both hooks add to React Query's own result. */
export interface ProblemResult {
  /** For the card. It stays while the next attempt runs. */
  problem: Problem | undefined;
  /** The same facts, for the model. */
  agentPayload: AgentPayload | undefined;
  handlers: ProblemHandlers;
}

export function useAgentPayload(problem: Problem | undefined): AgentPayload | undefined {
  return useMemo(() => problem && toAgentPayload(problem), [problem]);
}
