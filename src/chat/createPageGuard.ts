import type { History } from "../conversation/history.js";
import { isToolFailure } from "../conversation/isToolFailure.js";
import type { HistoryOptions } from "../conversation/readCall.js";
import { toolOutput } from "../conversation/toolOutput.js";
import { fingerprint } from "../recovery/call.js";
import { createQueue } from "../recovery/createQueue.js";
import { randomId } from "../recovery/keys.js";
import { Ledger } from "../recovery/Ledger.js";
import type { RunContext } from "../recovery/options.js";
import { toStored } from "../recovery/stored.js";
import { submit } from "../recovery/submit.js";
import type { Work } from "../recovery/work.js";

export interface PageToolCall<Input> {
  toolCallId: string;
  toolName: string;
  input: Input;
  toolMetadata?: object;
}

export type PageTool<Input> = (input: Input, context: RunContext) => unknown;

/** Runs the tools that the page answers through the guard's own table, with the transcript as their record. */
export function createPageGuard(): <Input>(
  call: PageToolCall<Input>,
  execute: PageTool<Input>,
  read: () => History,
  options: HistoryOptions,
  answer: (output: unknown) => unknown,
) => Promise<void> {
  const takePlace = createQueue();
  return async ({ toolCallId, toolName: tool, input }, execute, read, { rules }, answer) => {
    const { turn, leave } = takePlace();
    try {
      // Each answer is in the transcript before the next call is admitted.
      await turn;
      const history = read();
      const own = history.calls.findLast(({ id }) => id === toolCallId);
      if (own?.status !== "awaited" && own?.status !== "pending") return;
      const { effect, operation } = own.facts;
      const ledger = new Ledger();
      const findGroup = (call = own) => `${call.messageId} ${call.step}`;
      const sent = new Map(
        history.calls.filter(({ refused }) => !refused).map((call) => [call.intentId, call]),
      );
      for (const [id, intent] of history.intents) {
        ledger.intents.set(
          id,
          intent.choice ? { ...intent, group: undefined } : { ...intent, group: findGroup(sent.get(id)) },
        );
      }

      const work: Work<typeof input> = {
        ledger,
        execute,
        operation,
        isTool: true,
        signal: new AbortController().signal,
        context: { tool, effect, operation, rules },
      };
      const call = {
        ...fingerprint(input, work),
        tool,
        effect,
        origin: { task: history.task, group: findGroup() },
        isUndisturbed: ({ id }: { id: string }) => history.undisturbed.has(id),
      };
      const ending = await submit(work, input, { call, newId: randomId });
      const output = toolOutput(ending, ledger.intents);
      await answer(isToolFailure(output) ? { ...output, intent: toStored(ending.intent) } : output);
    } finally {
      leave();
    }
  };
}
