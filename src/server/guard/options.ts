import type { InferToolInput, ToolSet } from "ai";
import type { Effect } from "../../problem/problem.js";
import type { ReadContext } from "../../read/context.js";
import type { ChatMessage } from "../../recovery/history/protocol.js";
import type { WriteOptions } from "../../recovery/options.js";
import type { OnError } from "../report.js";

/** What the guard should know about one tool. */
export interface ToolPolicy<Input = unknown> extends WriteOptions<Input> {
  /** A `write` promises one request, or a `step` around each side effect. */
  effect?: Effect;
  /** Automatic retries: on for a `read`, by choice for an `idempotent` tool, and never for a `write`. */
  retry?: boolean | number;
  /** Lets an identical successful write run again within a task, as rolling a die should. */
  repeatable?: boolean;
}

export interface GuardOptions<Tools extends ToolSet> extends Pick<ReadContext, "rules"> {
  /** This request's UI messages. All of the guard's memory comes from them. */
  messages: readonly ChatMessage[];
  /** The UI message stream's writer, for checkpoints. */
  writer: { write(part: { type: `data-${string}`; id?: string; data: unknown }): void };
  /** What each tool does. One that is left out may have done anything whenever it fails. */
  effects?: { [Name in keyof Tools]?: Effect | ToolPolicy<InferToolInput<Tools[Name]>> };
  /** Defaults to `console.error`. */
  onError?: OnError;
  /** For each message from the person. Defaults to 20 calls and 5 failures. */
  budget?: { calls?: number; failures?: number };
}
