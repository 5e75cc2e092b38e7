"use client";

import { Fragment, type ReactElement } from "react";
import type { InputValue } from "../../problem/problem.js";
import { fieldLabel } from "../../problem/text/fieldWording.js";
import { useSettings } from "../ProblemProvider.js";
import { Fold } from "./Fold.js";

const LISTED = 5;

/** Names the call that a card is about. */
export function InputSummary({ values }: { values: InputValue[] }): ReactElement {
  const { describeField } = useSettings();
  return (
    <small data-part="input">
      {values.map(({ pointer, value }) => (
        <Fragment key={pointer}>
          <bdi>
            {fieldLabel(pointer, describeField)} <b>{value}</b>
          </bdi>{" "}
        </Fragment>
      ))}
    </small>
  );
}

/** How a call's input differs from the earlier one's. */
export function InputChanges({ changes }: { changes: InputValue[] }): ReactElement {
  const { t, describeField } = useSettings();
  function row([index, { pointer, value, was }]: [number, InputValue]): ReactElement {
    const empty = t("earlier.empty");
    const label = fieldLabel(pointer, describeField);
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
