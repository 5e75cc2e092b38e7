import type { Intent } from "../recovery/intent.js";
import type { History } from "./history.js";

/**
 * Gives a test for work that is in neither the transcript nor the part of it that was trimmed away.
 * `served` are the user messages that a journal knows, each with its place among them.
 */
export function findAstray(
  history: History,
  served: ReadonlyMap<string, number>,
): (intent: Intent) => boolean {
  const { turns, intents } = history;
  const present = new Set(turns.map(({ id }) => id));
  const [first] = turns;
  // A first message that is also the newest may be an edit or another tab's, so it marks no trimming.
  const mayBeTrimmed = first && (turns.length > 1 || first.message > 0);

  return ({ id, turn = "" }) => {
    if (intents.get(id)?.status === "done") return false;
    const start = mayBeTrimmed ? (served.get(first.id) ?? 0) : 0;
    return present.has(turn) || intents.has(id) || (served.get(turn) ?? -1) >= start;
  };
}
