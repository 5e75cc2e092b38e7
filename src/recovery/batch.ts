import { digestInput, isPlainObject, without } from "./input.js";
import { type Intent, isCompleted, isOurs, wouldRepeatWork } from "./intent.js";
import { salted } from "./keys.js";
import type { WriteOptions } from "./options.js";
import { shownSteps, toView } from "./toView.js";

type Rows = (rows: unknown[], identify: (row: unknown) => string) => unknown[];

/** The input with each of its lists passed through a function. A row is known by its list and its content. */
function mapLists(input: unknown, id: string, change: Rows, path = ""): unknown {
  if (Array.isArray(input)) return change(input, (row) => salted(id, path + digestInput(row)));
  if (!isPlainObject(input)) return input;
  const members = Object.entries(input);
  return Object.fromEntries(
    members.map(([name, member]) => [name, mapLists(member, id, change, `${path}/${name}`)]),
  );
}

function rowHashesIn(input: unknown, intent: Intent): string[] {
  const lists: string[][] = [];
  mapLists(input, intent.id, (rows, identify) => {
    lists.push(rows.map(identify));
    return rows;
  });
  return lists.flat();
}

/** What to send: the input, or what a partly done batch has left of it. */
export function whatIsLeft<Input>(input: Input, intent: Intent, { remaining }: WriteOptions<Input>): Input {
  const { rowHashes } = intent;
  if (!remaining || !wouldRepeatWork(intent)) return input;
  const rest = rowHashes
    ? mapLists(input, intent.id, (rows, identify) => without(rows, rowHashes, identify))
    : input;
  // Only the rows that were reported for this input are given, so that each keeps its index.
  const steps = intent.steps.filter((step) => !isOurs(step) && !step.carried);
  if (rowHashes && !steps.some(isCompleted)) return rest as Input;
  return remaining(rest as Input, { ...toView(intent), steps: shownSteps({ ...intent, steps }) });
}

/** The rows that a batch has created, or nothing if `remaining` does more than leave rows out. */
export function createdRows<Input>(intent: Intent, options: WriteOptions<Input>): string[] | undefined {
  if (!intent.input || !options.remaining || !wouldRepeatWork(intent)) return;
  const input = intent.input.value as Input;
  const all = rowHashesIn(input, intent);
  const left = rowHashesIn(whatIsLeft(input, intent, options), intent);
  const gone = without(all, left, String);
  if (gone.length === 0 || without(left, all, String).length > 0) return;
  return [...(intent.rowHashes ?? []), ...without(gone, intent.rowHashes ?? [], String)];
}

/** Whether a corrected batch asks only for rows that exist. */
export function hasNoRowsLeft(input: unknown, intent: Intent): boolean {
  const { rowHashes, steps } = intent;
  return (
    !!rowHashes && !steps.some(isOurs) && without(rowHashesIn(input, intent), rowHashes, String).length === 0
  );
}
