"use client";

import type { MouseEvent, ReactElement } from "react";
import { fieldLabel, type RejectedField, rejectedFields } from "../../problem/text/fieldWording.js";
import { useSettings } from "../ProblemProvider.js";
import { definePart } from "./definePart.js";
import { Fold } from "./Fold.js";

const LISTED = 5;

/** Following the link itself would leave the page under a hash router or a `<base>`. */
function goToField(event: MouseEvent<HTMLElement>, id: string): void {
  event.preventDefault();
  const field = (event.currentTarget.getRootNode() as Document | ShadowRoot).getElementById(id);
  field?.scrollIntoView({ block: "nearest" });
  field?.focus();
}

function FieldList({ fields }: { fields: RejectedField[] }): ReactElement {
  const { describeField } = useSettings();

  function row([pointer, messages]: RejectedField): ReactElement {
    const label = fieldLabel(pointer, describeField);
    const id = pointer && describeField?.(pointer)?.id;
    return (
      <li key={pointer}>
        {id ? (
          <a href={`#${id}`} onClick={(event) => goToField(event, id)}>
            {label}
          </a>
        ) : (
          label && <span>{label}</span>
        )}
        {messages.map((text) => (
          <p key={text}>{text}</p>
        ))}
      </li>
    );
  }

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
export const ProblemFields = definePart("div", "fields", ({ problem, folded, t }) => {
  const fields = folded ? [] : rejectedFields(problem, t);
  return fields.length > 0 && <FieldList fields={fields} />;
});
