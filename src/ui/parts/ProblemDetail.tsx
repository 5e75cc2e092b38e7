"use client";

import { Fragment } from "react";
import { missingScopes, reasonText, remarksText } from "../../problem/text/wording.js";
import { definePart } from "./definePart.js";
import { InputSummary } from "./InputValues.js";

/** Why it failed, what became of the work, and any access or step that is missing. Renders a `<p>`. */
export const ProblemDetail = definePart("p", "detail", ({ problem, folded, t }) => {
  if (folded) return null;
  const reason = reasonText(problem);
  const scopes = missingScopes(problem);
  const ours = `${remarksText(problem, t)} ${scopes.length > 0 ? t("needs.scopes") : ""}`.trim();
  const { inputSummary } = problem;
  if (!reason && scopes.length === 0 && !inputSummary) return ours;
  return (
    <>
      {inputSummary && <InputSummary values={inputSummary} />}
      {reason && <bdi data-part="reason">{reason}</bdi>}
      {ours && ` ${ours}`}
      {scopes.map((scope) => (
        <Fragment key={scope}>
          {" "}
          <code>{scope}</code>
        </Fragment>
      ))}
    </>
  );
});
