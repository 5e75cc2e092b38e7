import type { Step } from "../../problem/problem.js";

const LISTED_WHOLE = 8;
const EACH_SORT = 4;

/** A step that may have happened is the last to be folded away, and one that needs nothing the first. */
const BY_NEED: Step["status"][] = ["unknown", "failed", "not_started", "completed"];

/** The indexes of the steps that share a line. */
export type Row = [first: number, ...others: number[]];

interface Summary {
  rows: Row[];
  /** The steps that have no line to themselves. */
  folded: number[];
}

/** A long list shows its first completed steps, and one line for each reason that the others have. */
export function summariseSteps(steps: Step[]): Summary {
  if (steps.length <= LISTED_WHOLE) return { rows: steps.map((_, index) => [index]), folded: [] };

  const byNeed = BY_NEED.flatMap((wanted) =>
    steps.flatMap(({ status }, index) => (status === wanted ? index : [])),
  );
  const completed: Row[] = [];
  const groups = new Map<string, Row>();
  for (const index of byNeed) {
    const { status, detail } = steps[index] as Step;
    const group = groups.get(status + detail);
    if (status === "completed") completed.push([index]);
    else if (group) group.push(index);
    else groups.set(status + detail, [index]);
  }

  const rows = [...completed.slice(0, EACH_SORT), ...[...groups.values()].slice(0, EACH_SORT)];
  const alone = rows.filter((row) => row.length === 1).flat();
  return { rows, folded: byNeed.filter((index) => !alone.includes(index)) };
}
