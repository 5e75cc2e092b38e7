import { endingText, titleText } from "../../problem/text/wording.js";
import type { Card } from "./context.js";

/** The card's heading: what went wrong, or how the matter ended. */
export function headingText({ problem, state, t }: Card): string {
  if (state === "resolved") return endingText(problem, t);
  // A card that offers nothing any more is not "ready" for anything.
  return titleText(state === "past" ? { ...problem, settled: undefined } : problem, t);
}
