"use client";

import { Fragment, type ReactElement } from "react";
import type { InputValue } from "../../problem/problem.js";
import { fieldName } from "../../problem/text/names.js";
import { useSettings } from "../ProblemProvider.js";
import { Fold } from "./Fold.js";

const LISTED = 5;

function useFieldLabel(): (pointer: string) => string {
  const { describeField } = useSettings();
  return (pointer) => (pointer && describeField?.(pointer)?.label) || fieldName(pointer);
}

/** Names the call that a card is about. */
export function InputSummary({ values }: { values: InputValue[] }): ReactElement {
  const labelFor = useFieldLabel();
  return (
    <small data-part="input">
      {values.map(({ pointer, value }) => (
        <Fragment key={pointer}>
          <bdi>
            {labelFor(pointer)} <b>{value}</b>
          </bdi>{" "}
        </Fragment>
      ))}
    </small>
  );
}

/** How a call's input differs from the earlier one's. */
export function InputChanges({ changes }: { changes: InputValue[] }): ReactElement {
  const { t } = useSettings();
  const labelFor = useFieldLabel();
  function row([index, { pointer, value, was }]: [number, InputValue]): ReactElement {
    const empty = t("earlier.empty");
    const label = labelFor(pointer);
    return (
      <li key={index} data-part="change">
        {label && <span>{label}</span>}
        <p>
          {(value ?? was)
            ? t("earlier.change", { value: value ?? empty, was: was ?? empty })
            : t("earlier.changed")}
        </p>
      </li>
    );
  }
  const rows = [...changes.entries()];
  return (
    <>
      <p data-part="caption">{t("earlier.changes")}</p>
      <ul>{rows.slice(0, LISTED).map(row)}</ul>
      {rows.length > LISTED && <Fold items={rows.slice(LISTED)} row={row} />}
    </>
  );
}
