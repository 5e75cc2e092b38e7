import type { Step } from "../../problem/problem.js";

const LISTED_WHOLE = 8;
const EACH_SORT = 4;

/** A line that stands for `count` steps, of which the one at `index` is the first. */
export interface Row {
  index: number;
  count: number;
}

interface Summary {
  rows: Row[];
  /** The steps that have no line to themselves. */
  folded: number[];
  done: number;
}

/** A long list shows its first completed steps, and one line for each reason that the others have. */
export function summariseSteps(steps: Step[]): Summary {
  if (steps.length <= LISTED_WHOLE) {
    const done = steps.filter(({ status }) => status === "completed").length;
    return { rows: steps.map((_, index) => ({ index, count: 1 })), folded: [], done };
  }

  const completed: Row[] = [];
  const groups = new Map<string, Row>();
  let done = 0;
  steps.forEach(({ status, detail }, index) => {
    if (status === "completed") {
      if (done++ < EACH_SORT) completed.push({ index, count: 1 });
      return;
    }
    const reason = status + detail;
    const group = groups.get(reason);
    if (group) group.count++;
    else groups.set(reason, { index, count: 1 });
  });

  // A step that may have happened is never the one to fold away.
  const unknownFirst = ({ index }: Row) => (steps[index]?.status === "unknown" ? 0 : 1);
  const unfinished = [...groups.values()].sort((a, b) => unknownFirst(a) - unknownFirst(b));
  const rows = [...completed, ...unfinished.slice(0, EACH_SORT)];
  const alone = rows.flatMap(({ index, count }) => (count === 1 ? index : []));
  return { rows, folded: steps.map((_, index) => index).filter((index) => !alone.includes(index)), done };
}
