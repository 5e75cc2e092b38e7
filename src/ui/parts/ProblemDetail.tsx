"use client";

import { Fragment } from "react";
import { detailOf } from "../text/wording.js";
import { definePart } from "./definePart.js";

/** Why it failed, what became of the work, and any access or step that is missing. Renders a `<p>`. */
export const ProblemDetail = definePart("p", "detail", ({ problem, folded, t }) => {
  if (folded) return null;
  const detail = detailOf(problem, t);
  if (!problem.scopes?.length) return detail;
  return (
    <>
      {detail} {t("needs.scopes")}
      {[...new Set(problem.scopes)].map((scope) => (
        <Fragment key={scope}>
          {" "}
          <code>{scope}</code>
        </Fragment>
      ))}
    </>
  );
});
