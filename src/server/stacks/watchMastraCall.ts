/** What Mastra tells a tool about its call. */
export interface MastraCall {
  toolCallId?: string;
  suspend?(...reasons: unknown[]): unknown;
}

/** Tells the guard of the two endings that Mastra gives as a tool's ordinary result. */
export interface MastraWatch {
  /** Throws for a result that is neither the tool's success nor its answer. */
  check(result: unknown): unknown;
  isPause(error: unknown): boolean;
  /** What Mastra is to get: the guard's output, or the tool's own ending if it suspended. */
  finish(output: unknown): unknown;
}

const SUSPENDED = Symbol("suspended");

/** Mastra puts this in place of a result that does not fit the output schema, when the work has been done. */
function isLostResult(result: unknown): boolean {
  const { error, message } = Object(result);
  return error === true && String(message).startsWith("Tool output validation failed");
}

/** With no `call`, as in any other framework, it lets everything pass. */
export function watchMastraCall(call: MastraCall | undefined): MastraWatch {
  let isSuspended = false;
  let ending: unknown;
  const suspend = call?.suspend;
  if (call && suspend) {
    call.suspend = (...reasons) => {
      isSuspended = true;
      return suspend(...reasons);
    };
  }

  return {
    check(result) {
      if (isSuspended) throw SUSPENDED;
      if (isLostResult(result)) throw new Error("The tool ran, but its result did not fit its outputSchema.");
      return result;
    },
    isPause(error) {
      ending = error;
      return isSuspended;
    },
    finish(output) {
      if (!isSuspended) return output;
      if (ending !== SUSPENDED) throw ending;
    },
  };
}
