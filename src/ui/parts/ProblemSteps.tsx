"use client";

import type { ReactElement } from "react";
import type { Step } from "../../problem/problem.js";
import { isOneOfSeveralReasons } from "../../problem/text/wording.js";
import type { Card } from "../card/context.js";
import { definePart } from "./definePart.js";
import { Fold } from "./Fold.js";
import { InputChanges } from "./InputValues.js";
import { checkedUrl, Link } from "./Link.js";
import { type Row, summariseSteps } from "./summariseSteps.js";

/** `said` is the reason that the card has already given above the list. */
function stepRow({ controls, t }: Card, steps: Step[], { index, count }: Row, said?: string): ReactElement {
  const { label, status, id, href, detail } = steps[index] as Step;
  const name = count > 1 ? t("steps.group", { count }) : (label ?? t("steps.item", { number: index + 1 }));
  const url = count === 1 && checkedUrl(href);
  return (
    <li key={index} data-status={status}>
      {url ? (
        <Link url={url} href={href}>
          {name}
        </Link>
      ) : (
        <span>{name}</span>
      )}
      {status === "completed" && id ? (
        <button
          type="button"
          data-part="id"
          aria-label={t("steps.copyId", { id })}
          onClick={() => controls.copy(id)}
        >
          {id}
        </button>
      ) : (
        <small>{t(`step.${status}`)}</small>
      )}
      {detail && detail !== said && <p>{detail}</p>}
    </li>
  );
}

function captionOf({ problem, t }: Card, done: number, count: number): string {
  if (problem.readOnly) return t("steps.loaded", { done, count });
  // "2 of 2 steps done" would read as a success.
  const openEnded = problem.moreSteps || (done === count && problem.outcome !== "completed");
  return openEnded ? t("steps.soFar", { count: done }) : t("steps.done", { done, count });
}

export function stepList(card: Card, steps: Step[], caption?: string): ReactElement {
  const { problem, controls, t } = card;
  const said = isOneOfSeveralReasons(problem) ? undefined : problem.detail;
  const { rows, folded, done } = summariseSteps(steps);
  return (
    <>
      {(caption || done > 0) && <p data-part="caption">{caption ?? captionOf(card, done, steps.length)}</p>}
      <ul>{rows.map((row) => stepRow(card, steps, row, said))}</ul>
      {folded.length > 0 && (
        <Fold items={folded} row={(index) => stepRow(card, steps, { index, count: 1 })} />
      )}
      {folded.length > 0 && steps.some(isCreation) && (
        <button type="button" data-part="link" onClick={() => controls.copy(createdIds(steps).join("\n"))}>
          {t("steps.copyAll")}
        </button>
      )}
    </>
  );
}

const isCreation = ({ status, id }: Step): boolean => status === "completed" && !!id;

export const createdIds = (steps: Step[] = []): string[] =>
  steps.filter(isCreation).map(({ id }) => id as string);

/**
 * Each step with its status, and the IDs of what was created. For a call that was not sent, what it changes and
 * what the earlier one did. Renders a `<div>`.
 */
export const ProblemSteps = definePart("div", "steps", (card) => {
  const { problem, folded, t } = card;
  const { steps, notSent } = problem;
  const { changes, earlier, amendable } = notSent ?? {};
  if (folded) return null;
  if (!changes && !earlier) return !!steps?.length && stepList(card, steps);
  return (
    <>
      {changes && <InputChanges changes={changes} />}
      {earlier && stepList(card, earlier, t(amendable ? "earlier.kept" : "earlier.steps"))}
    </>
  );
});
