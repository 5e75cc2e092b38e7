"use client";

import type { ReactElement } from "react";
import type { FieldError } from "../../problem/problem.js";
import { fieldName } from "../../problem/text/names.js";
import { fieldErrorOf } from "../../problem/text/wording.js";
import { useSettings } from "../ProblemProvider.js";
import { definePart } from "./definePart.js";
import { Fold } from "./Fold.js";

const LISTED = 5;

function FieldList({ errors }: { errors: FieldError[] }): ReactElement {
  const { describeField, t } = useSettings();
  const messages = new Map<string, Set<string>>();
  for (const error of errors) {
    const pointer = error.pointer ?? "";
    messages.set(pointer, (messages.get(pointer) ?? new Set<string>()).add(fieldErrorOf(error, t)));
  }

  function row([pointer, texts]: [string, Set<string>]): ReactElement {
    const { label = fieldName(pointer), id } = (pointer && describeField?.(pointer)) || {};
    return (
      <li key={pointer}>
        {label && (id ? <a href={`#${id}`}>{label}</a> : <span>{label}</span>)}
        {[...texts].map((text) => (
          <p key={text}>{text}</p>
        ))}
      </li>
    );
  }

  const fields = [...messages];
  // Folding a single line away would save nothing.
  const listed = fields.length > LISTED + 1 ? LISTED : fields.length;
  return (
    <>
      <ul>{fields.slice(0, listed).map(row)}</ul>
      {listed < fields.length && <Fold items={fields.slice(listed)} row={row} />}
    </>
  );
}

/** The values that were turned down, under readable names. Renders a `<div>`. */
export const ProblemFields = definePart(
  "div",
  "fields",
  ({ problem: { errors }, folded }) => !folded && !!errors?.length && <FieldList errors={errors} />,
);
