"use client";

import {
  hashKey,
  type QueryClient,
  type UseMutationOptions,
  type UseMutationResult,
  useQueryClient,
} from "@tanstack/react-query";
import { useEffect, useState, useSyncExternalStore } from "react";
import { Mutator } from "./Mutator.js";
import type { ProblemMutationOptions } from "./mutationOptions.js";
import { type ProblemResult, useAgentPayload } from "./result.js";

export type ProblemMutationResult<Data = unknown, Input = void, OnMutateResult = unknown> = UseMutationResult<
  Data,
  Error,
  Input,
  OnMutateResult
> &
  ProblemResult & {
    /** Ends the wait, the attempt in flight and the calls queued behind it. A write in flight is left unknown. */
    stop: () => void;
    /** Whether the problem came from `saved`, and so is no news to announce. */
    isRestored: boolean;
  };

/** `useMutation` whose retries, resumes and corrections never repeat a side effect. */
export function useProblemMutation<Data = unknown, Input = void, OnMutateResult = unknown>(
  given: ProblemMutationOptions<Data, Input, OnMutateResult>,
  queryClient?: QueryClient,
): ProblemMutationResult<Data, Input, OnMutateResult> {
  const options = given as ProblemMutationOptions<Data, Input>;
  const client = useQueryClient(queryClient);

  // Under another key it is another hook, and the work of the first is left as if that had unmounted.
  const key = options.mutationKey && hashKey(options.mutationKey);
  const create = () => ({ key, mutator: new Mutator(client, options) });
  let [keyed, setKeyed] = useState(create);
  if (keyed.key !== key) {
    keyed = create();
    setKeyed(keyed);
  }
  const { mutator } = keyed;
  const { desk, own, runs } = mutator;
  useEffect(() => mutator.setOptions(options));
  useEffect(() => mutator.mount(), [mutator]);

  const readResult = () => runs.result;
  const readProblem = () => own.shown && desk.problemFor(own.shown);
  const result = useSyncExternalStore(desk.subscribe, readResult, readResult);
  const problem = useSyncExternalStore(desk.subscribe, readProblem, readProblem);
  const agentPayload = useAgentPayload(problem);

  const { throwOnError } = client.defaultMutationOptions(options as UseMutationOptions<Data, Error, Input>);
  const { error } = result;
  if (error && (typeof throwOnError === "function" ? throwOnError(error) : throwOnError)) throw error;

  const { shown } = own;
  const { mutate, mutateAsync, reset, stop } = mutator;
  return {
    ...result,
    mutate,
    mutateAsync,
    reset,
    stop,
    problem,
    agentPayload,
    handlers: shown ? own.hook.handlers(shown) : { stop },
    isRestored: mutator.restored.some(({ id, revision }) => id === shown?.id && revision === shown.revision),
  } as ProblemMutationResult<Data, Input, OnMutateResult>;
}
