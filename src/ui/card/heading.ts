import { endingOf, titleOf } from "../../problem/text/wording.js";
import type { Card } from "./context.js";

/** The card's heading: what went wrong, or how the matter ended. */
export function headingOf({ problem, state, t }: Card): string {
  if (state === "resolved") return endingOf(problem, t);
  // A card that offers nothing any more is not "ready" for anything.
  return titleOf(state === "past" ? { ...problem, settled: undefined } : problem, t);
}
