import type { Testimony } from "../../conversation/protocol.js";
import { asList } from "../../read/values.js";
import type { Intent } from "../../recovery/intent.js";
import { restoreIntent } from "../../recovery/stored.js";
import type { ChatGuardOptions } from "./options.js";

const entriesIn = <Item>(list: Item[] | undefined): Item[] => asList(list).filter(Boolean) as Item[];

/** What the page added to the newest message. It is trusted no further than a checkpoint is. */
export function readAbsentWork({ messages, tools }: ChatGuardOptions): Testimony {
  const given: Partial<Testimony> = Object(Object(messages.at(-1)?.metadata).problem?.absent);
  function restore(copy: Intent): Intent | [] {
    const tool = typeof copy.tool === "string" ? copy.tool : undefined;
    return restoreIntent(copy, { tool, operation: tools[tool ?? ""]?.operation }) ?? [];
  }
  return {
    intents: entriesIn(given.intents).flatMap(restore),
    trimmed: entriesIn(given.trimmed).flatMap(restore),
    cut: entriesIn(given.cut).filter(({ id }) => typeof id === "string"),
    turnedDown: entriesIn(given.turnedDown),
  };
}
