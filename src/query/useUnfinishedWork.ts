"use client";

import { type QueryClient, useQueryClient } from "@tanstack/react-query";
import { useMemo, useSyncExternalStore } from "react";
import type { ProblemHandlers } from "../problem/handlers.js";
import type { Problem } from "../problem/problem.js";
import { type AgentPayload, toAgentPayload } from "../problem/toAgentPayload.js";
import { type Desk, deskFor } from "./Desk.js";

/** A write that failed, and that no mounted hook is showing. */
export interface UnfinishedWork {
  id: string;
  problem: Problem;
  agentPayload: AgentPayload;
  /** They run the function and the callbacks of the hook that left it. */
  handlers: ProblemHandlers;
}

const NOTHING: UnfinishedWork[] = [];

/** Gives the same list until something in it changes. */
function createReader(desk: Desk): () => UnfinishedWork[] {
  let list = NOTHING;
  return () => {
    const found = [...desk.owners].flatMap((owner) =>
      owner.unshown().map((intent) => ({ owner, intent, problem: desk.problemFor(intent) })),
    );
    if (found.length === list.length && found.every(({ problem }, index) => problem === list[index]?.problem))
      return list;
    list = found.map(({ owner, intent, problem }) => ({
      id: intent.id,
      problem,
      agentPayload: toAgentPayload(problem),
      handlers: owner.hook.handlers(intent),
    }));
    return list;
  };
}

/** The unfinished writes of this `QueryClient` that have no card, for a banner that the whole app shares. */
export function useUnfinishedWork(queryClient?: QueryClient): UnfinishedWork[] {
  const desk = deskFor(useQueryClient(queryClient));
  const read = useMemo(() => createReader(desk), [desk]);
  return useSyncExternalStore(desk.subscribe, read, () => NOTHING);
}
