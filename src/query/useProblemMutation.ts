"use client";

import {
  type MutateOptions,
  type MutationFunctionContext,
  onlineManager,
  type QueryClient,
  type UseMutationOptions,
  type UseMutationResult,
  useMutation,
  useQueryClient,
} from "@tanstack/react-query";
import { useEffect, useState, useSyncExternalStore } from "react";
import type { Effect } from "../problem/problem.js";
import type { RecoveryOptions, WriteOptions } from "../recovery/options.js";
import { attemptsAllowed } from "../recovery/retryPolicy.js";
import type { RunContext } from "../recovery/steps.js";
import { MutationSession } from "./MutationSession.js";
import { type ProblemOptions, type ProblemResult, useAgentPayload } from "./result.js";
import { type SavedMutation, toSaved } from "./savedMutation.js";
import { shareRefresh } from "./shareRefresh.js";

export interface ProblemMutationOptions<Data = unknown, Input = void, OnMutateResult = unknown>
  extends Omit<UseMutationOptions<Data, Error, Input, OnMutateResult>, "mutationFn" | "retry" | "retryDelay">,
    ProblemOptions,
    WriteOptions<Input> {
  /** A `write` promises one request, or a `step` around each side effect. */
  effect: Effect;
  mutationFn: (input: Input, context: MutationFunctionContext & RunContext) => Promise<Data>;
  /** Automatic retries: on for a `read`, by choice for an `idempotent` call, and never for a `write`. */
  retry?: boolean | number;
  /** What `onSave` was last given. It is read once, when the component mounts. */
  saved?: SavedMutation | null;
  /** Called before each side effect and after it, and with `undefined` once nothing is left unfinished. */
  onSave?: (saved: SavedMutation<Input> | undefined) => unknown;
}

export type ProblemMutationResult<Data = unknown, Input = void, OnMutateResult = unknown> = UseMutationResult<
  Data,
  Error,
  Input,
  OnMutateResult
> &
  ProblemResult & {
    /** Ends the wait or the attempt in flight. A write in flight is left with an unknown outcome. */
    stop: () => void;
    /** Whether the problem came from `saved`, and so is no news to announce. */
    isRestored: boolean;
  };

/** `useMutation` whose retries, resumes and corrections never repeat a side effect. */
export function useProblemMutation<Data = unknown, Input = void, OnMutateResult = unknown>(
  options: ProblemMutationOptions<Data, Input, OnMutateResult>,
  queryClient?: QueryClient,
): ProblemMutationResult<Data, Input, OnMutateResult> {
  const { effect, operation, tool, rules, plan, checkStatus, identity, remaining, refreshAuth, ...rest } =
    options;
  const { retry = effect === "read", saved, onSave, mutationFn, networkMode = "online", ...own } = rest;
  const client = useQueryClient(queryClient);

  const recovery: RecoveryOptions<Input> = {
    context: { effect, operation, tool, rules },
    maxAttempts: attemptsAllowed(retry),
    plan,
    checkStatus,
    identity,
    remaining,
    isOnline: () => networkMode !== "online" || onlineManager.isOnline(),
    refreshAuth: refreshAuth && ((sentAt) => shareRefresh(client, refreshAuth, sentAt)),
    onChange: onSave && ((state) => onSave(toSaved(state))),
  };
  const [session] = useState(() => new MutationSession<Data, Input>(recovery, saved));
  const { machine } = session;

  // React Query neither retries nor pauses, whatever the client's defaults: a pause sends by surprise.
  const mutation = useMutation(
    { ...own, mutationFn: session.execute, retry: false, networkMode: "always" },
    client,
  );

  const { meta, mutationKey } = own;
  const connect = () =>
    session.connect(mutation, (input, context) =>
      mutationFn(input, { client, meta, mutationKey, ...context }),
    );
  // A child's effect runs before ours, and may already call `mutate`.
  useState(connect);
  useEffect(() => {
    machine.options = recovery;
    connect();
  });
  useEffect(() => {
    machine.allowRetries(true);
    return () => machine.allowRetries(false);
  }, [machine]);

  const state = useSyncExternalStore(machine.subscribe, machine.getState, machine.getState);
  const { problem } = state;
  type Callbacks = MutateOptions<Data, Error, Input, OnMutateResult>;
  return {
    ...mutation,
    mutate: session.mutate as (input: Input, callbacks?: Callbacks) => void,
    mutateAsync: session.mutateAsync as (input: Input, callbacks?: Callbacks) => Promise<Data>,
    reset: session.reset,
    stop: session.stop,
    problem,
    agentPayload: useAgentPayload(problem),
    handlers: session.handlers(),
    isRestored: !!problem && problem === session.restored,
  } as ProblemMutationResult<Data, Input, OnMutateResult>;
}
