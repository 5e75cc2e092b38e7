import {
  hashKey,
  type MutationFunctionContext,
  onlineManager,
  type QueryClient,
  type UseMutationOptions,
} from "@tanstack/react-query";
import type { Effect } from "../problem/problem.js";
import type { RunContext, WriteOptions } from "../recovery/options.js";
import type { Work } from "../recovery/work.js";
import type { ProblemOptions } from "./result.js";
import type { SavedMutation } from "./savedMutation.js";
import { shareRefresh } from "./shareRefresh.js";

export interface ProblemMutationOptions<Data = unknown, Input = void, OnMutateResult = unknown>
  extends Omit<UseMutationOptions<Data, Error, Input, OnMutateResult>, "mutationFn">,
    ProblemOptions,
    WriteOptions<Input> {
  /** A `write` promises one request, or a `step` around each side effect. It is never retried by itself. */
  effect: Effect;
  mutationFn?: (input: Input, context: MutationFunctionContext & RunContext) => Promise<Data>;
  /** What `onSave` was last given. It is read once, when the component mounts. */
  saved?: SavedMutation | null;
  /** Called before each side effect and after it, and with `undefined` once nothing is left unfinished. */
  onSave?: (saved: SavedMutation<Input> | undefined) => unknown;
}

type Options<Data, Input> = ProblemMutationOptions<Data, Input>;

/** A hook's name for its work, if it has one. */
export function nameIn({
  mutationKey,
  tool,
  operation,
}: Pick<Options<unknown, unknown>, "mutationKey" | "tool" | "operation">): string | undefined {
  return mutationKey ? hashKey(mutationKey) : (tool ?? operation);
}

/** What the runner needs from a hook's options and its client's defaults. */
export function toWork<Data, Input>(
  client: QueryClient,
  given: Options<Data, Input>,
): Omit<Work<Input, Data>, "ledger" | "signal"> {
  const options = client.defaultMutationOptions(given as UseMutationOptions<Data, Error, Input>) as Options<
    Data,
    Input
  >;
  const { effect, operation, tool, rules, refreshAuth, mutationFn, meta, mutationKey } = options;
  const { retry = effect === "read", networkMode = "online" } = options;
  return {
    ...options,
    retry,
    context: { effect, operation, tool, rules },
    execute(input, context) {
      if (!mutationFn) throw new Error("problem-ui: this mutation has no mutationFn.");
      return mutationFn(input, { client, meta, mutationKey, ...context });
    },
    isOnline: () => networkMode !== "online" || onlineManager.isOnline(),
    renew: refreshAuth && ((sentAt) => shareRefresh(client, refreshAuth, sentAt)),
  };
}
