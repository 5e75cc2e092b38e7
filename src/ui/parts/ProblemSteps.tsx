"use client";

import type { ReactElement, ReactNode } from "react";
import type { Step } from "../../problem/problem.js";
import { createdIds, progressText, stepName } from "../../problem/text/stepWording.js";
import { isOneOfSeveralReasons } from "../../problem/text/wording.js";
import type { Card } from "../card/context.js";
import { definePart } from "./definePart.js";
import { Fold } from "./Fold.js";
import { InputChanges } from "./InputValues.js";
import { checkedUrl, Link } from "./Link.js";
import { NoteText } from "./NoteText.js";
import { type Row, summariseSteps } from "./summariseSteps.js";

const COPY_ALL = "copy all";

const noteBeside = ({ activity: { note } }: Card, control: string): ReactNode =>
  note?.beside === control && <NoteText {...note} />;

/** The person has to find the steps that went wrong, so those are named. The ones still to come are counted. */
function rowName({ t }: Card, steps: Step[], row: Row): string {
  if (row.length === 1) return stepName(steps, row[0], t);
  if (steps[row[0]]?.status === "not_started") return t("steps.group", { count: row.length });
  return t.few(row.map((index) => stepName(steps, index, t)));
}

/** `said` is the reason that the card has already given above the list. */
function stepRow(card: Card, steps: Step[], row: Row, said?: string): ReactElement {
  const { controls, t } = card;
  const [index] = row;
  const { status, id, href, detail } = steps[index] as Step;
  const name = rowName(card, steps, row);
  const url = row.length === 1 && checkedUrl(href);
  const control = `copy ${index}`;
  return (
    <li key={index} data-status={status}>
      {url ? (
        <Link url={url} href={href}>
          {name}
        </Link>
      ) : (
        <span data-part={row.length > 1 ? "group" : undefined}>{name}</span>
      )}
      {noteBeside(card, control)}
      {status === "completed" && id ? (
        <button
          type="button"
          data-part="id"
          aria-label={t("steps.copyId", { id })}
          onClick={() => controls.copy(id, control)}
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

export function stepList(card: Card, steps: Step[], caption: string | undefined): ReactElement {
  const { problem, controls, t } = card;
  const said = isOneOfSeveralReasons(problem) ? undefined : problem.detail;
  const { rows, folded } = summariseSteps(steps);
  const ids = folded.length > 0 ? createdIds(steps) : [];
  return (
    <>
      {caption && <p data-part="caption">{caption}</p>}
      <ul>{rows.map((row) => stepRow(card, steps, row, said))}</ul>
      {folded.length > 0 && <Fold items={folded} row={(index) => stepRow(card, steps, [index])} />}
      {ids.length > 0 && (
        <button type="button" data-part="link" onClick={() => controls.copy(ids.join("\n"), COPY_ALL)}>
          {t("steps.copyAll")}
        </button>
      )}
      {noteBeside(card, COPY_ALL)}
    </>
  );
}

/**
 * Each step with its status, and the IDs of what was created. For a call that was not sent, what it changes and
 * what the earlier one did. Renders a `<div>`.
 */
export const ProblemSteps = definePart("div", "steps", (card) => {
  const { problem, folded, t } = card;
  const { steps, notSent } = problem;
  const { changes, earlier, amendable } = notSent ?? {};
  if (folded) return null;
  if (!changes && !earlier) return !!steps?.length && stepList(card, steps, progressText(problem, t));
  return (
    <>
      {changes && <InputChanges changes={changes} />}
      {earlier && stepList(card, earlier, t(amendable ? "earlier.kept" : "earlier.steps"))}
    </>
  );
});
