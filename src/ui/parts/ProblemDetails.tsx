"use client";

import { ALREADY_DONE } from "../../problem/kinds.js";
import { isUnconfirmed } from "../../problem/outcome.js";
import { creationsText, progressText } from "../../problem/text/stepWording.js";
import { causeText } from "../../problem/text/wording.js";
import type { Card } from "../card/context.js";
import { diagnosticsText } from "../report.js";
import { definePart } from "./definePart.js";
import { InputSummary } from "./InputValues.js";
import { stepList } from "./ProblemSteps.js";

function historyLead({ problem, state, t }: Card): string {
  const hasNoPast = problem.notSent?.reason === "earlier" || problem.code === ALREADY_DONE;
  if (state !== "resolved" || hasNoPast) return t("details");
  // The doubt is not over just because the person has moved on.
  if (problem.settled === "skipped" && isUnconfirmed(problem)) return t("title.unconfirmed");
  return t("details.earlier", { title: causeText(problem, t) });
}

/** A folded card still says, without being opened, that work was done or may have been. */
function historyText(card: Card): string {
  const { problem, t } = card;
  const lead = historyLead(card);
  const work = creationsText(problem, t) ?? (problem.outcome === "partial" && t("outcome.partial"));
  return work ? `${lead} · ${work}` : lead;
}

/** The reference and other technical facts, and on a folded card its history. Renders a `<details>`. */
export const ProblemDetails = definePart("details", "details", (card) => {
  const { problem, folded, t } = card;
  const { reference, code, type, instance, detail, steps, inputSummary } = problem;
  // A bare status adds nothing to the title, and the report has it anyway.
  if (!folded && !reference && !code && !instance && type === "about:blank") return null;
  const diagnostics = diagnosticsText(problem, t);
  const summary = folded
    ? historyText(card)
    : reference
      ? t("details.reference", { reference })
      : t("details");
  return (
    <>
      <summary>{summary}</summary>
      {folded && inputSummary && <InputSummary values={inputSummary} />}
      {folded && <p dir="auto">{detail ?? causeText(problem, t)}</p>}
      {folded && !!steps?.length && (
        <div data-part="steps">{stepList(card, steps, progressText(problem, t))}</div>
      )}
      {diagnostics && <samp>{diagnostics}</samp>}
    </>
  );
});
