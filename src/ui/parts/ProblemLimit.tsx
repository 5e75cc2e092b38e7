"use client";

import type { ReactNode } from "react";
import { safeRepeat } from "../../problem/nextActions.js";
import { pickWaitKey } from "../../problem/text/waitWording.js";
import { badgeText, limitText } from "../../problem/text/wording.js";
import type { Card } from "../card/context.js";
import { Countdown } from "./Countdown.js";
import { controlProps } from "./controlProps.js";
import { definePart } from "./definePart.js";

function limitSentence({ problem, waiting, autoRetry, t }: Card): ReactNode {
  const { retryAt, attempts = 0 } = problem;
  if (autoRetry) {
    const counts = { attempt: attempts + 1, max: autoRetry.maxAttempts };
    if (autoRetry.state !== "waiting") return t(`auto.${autoRetry.state}`, counts);
    if (!waiting || !retryAt) return t("auto.running", counts);
    return <Countdown until={retryAt} sentence={(when) => t("auto.waiting", { ...counts, when })} />;
  }
  const waitKey = pickWaitKey(problem);
  if (!waiting || !retryAt || !waitKey) return limitText(problem, t, !!retryAt && waiting === false);
  return <Countdown until={retryAt} sentence={(when) => t(waitKey, { when })} />;
}

/** Whether the cause is one that the person can fix elsewhere, and then come back from. */
function isFixable({ problem, has, readOnly }: Card): boolean {
  if (readOnly || problem.notSent) return false;
  const { duration, recovery, kind, choices } = problem;
  if (duration !== "permanent" || recovery === "correct_input" || kind === "restricted" || choices)
    return false;
  const repeat = safeRepeat({ ...problem, duration: "unknown" });
  return !!repeat && (has(repeat) || has("settle"));
}

/** Temporary, permanent or not known, with the time left and the attempts made. Renders a `<p>`. */
export const ProblemLimit = definePart("p", "limit", (card) => {
  const { problem, folded, autoRetry, controls, t } = card;
  const { attempts = 1 } = problem;
  if (folded || problem.selfAnswered) return null;
  return (
    <>
      <strong data-part="badge">{badgeText(problem, t)}</strong>
      {attempts > 1 && !autoRetry ? ` ${t("attempts", { count: attempts })} ` : " "}
      {limitSentence(card)}
      {isFixable(card) && (
        <>
          {" "}
          <button
            data-part="link"
            {...controlProps(card, "fixed", () => controls.answer({ status: "fixed" }))}
          >
            {t("action.fixed")}
          </button>
        </>
      )}
    </>
  );
});
