"use client";

import { causeOf } from "../../problem/text/wording.js";
import type { Card } from "../card/context.js";
import { diagnosticsOf } from "../report.js";
import { definePart } from "./definePart.js";
import { InputSummary } from "./InputValues.js";
import { createdIds, stepList } from "./ProblemSteps.js";

const NAMED_IDS = 3;

/** A folded card still says, without being opened, that work was done. */
function historyOf({ problem, state, t }: Card): string {
  const ids = createdIds(problem.steps);
  const named = ids.slice(0, NAMED_IDS);
  if (ids.length > NAMED_IDS) named.push(t("more", { count: ids.length - NAMED_IDS }));
  const lead =
    state === "resolved" && problem.notSent?.reason !== "earlier"
      ? t("details.earlier", { title: causeOf(problem, t) })
      : t("details");
  if (ids.length > 0) return `${lead} · ${t("details.created", { ids: t.list(named) })}`;
  return problem.outcome === "partial" ? `${lead} · ${t("outcome.partial")}` : lead;
}

/** The reference and other technical facts, and on a folded card its history. Renders a `<details>`. */
export const ProblemDetails = definePart("details", "details", (card) => {
  const { problem, folded, t } = card;
  const { reference, code, type, instance, detail, steps, inputSummary } = problem;
  // A bare status adds nothing to the title, and the report has it anyway.
  if (!folded && !reference && !code && !instance && type === "about:blank") return null;
  const diagnostics = diagnosticsOf(problem, t);
  const summary = folded ? historyOf(card) : reference ? t("details.reference", { reference }) : t("details");
  return (
    <>
      <summary>{summary}</summary>
      {folded && inputSummary && <InputSummary values={inputSummary} />}
      {folded && <p dir="auto">{detail ?? causeOf(problem, t)}</p>}
      {folded && !!steps?.length && <div data-part="steps">{stepList(card, steps)}</div>}
      {diagnostics && <samp>{diagnostics}</samp>}
    </>
  );
});
