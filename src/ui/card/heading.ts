import { isUnconfirmed } from "../../problem/outcome.js";
import { titleOf } from "../../problem/text/wording.js";
import type { Card } from "./context.js";

/** The card's heading: what went wrong, or how the matter ended. */
export function headingOf({ problem, state, t }: Card): string {
  if (state !== "resolved") return titleOf(problem, t);
  if (problem.settled === "skipped")
    return t(isUnconfirmed(problem) ? "title.leftUnconfirmed" : "title.skipped");
  if (problem.notSent?.reason === "earlier") return t("title.earlier");
  return t(problem.outcome === "completed" ? "title.completed" : "title.resolved");
}
