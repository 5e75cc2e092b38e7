"use client";

import { type ReactElement, useSyncExternalStore } from "react";
import { isCountdownHidden, subscribeToClock, toggleCountdowns } from "../card/clock.js";
import { useSettings } from "../ProblemProvider.js";

/** Beyond this, a date and time say more than a number that barely moves. */
const LONG_WAIT_SECONDS = 3600;
const HIDDEN = -1;
const LONG = -2;

interface CountdownProps {
  until: string;
  /** Puts "in 28 seconds" or "after 14:05" into a sentence. */
  sentence: (when: string) => string;
}

/** The only part that re-renders as time passes. */
export function Countdown({ until, sentence }: CountdownProps): ReactElement {
  const { t, countdown = true } = useSettings();
  const seconds = useSyncExternalStore(subscribeToClock, () => {
    const left = Math.max(1, Math.ceil((Date.parse(until) - Date.now()) / 1000));
    if (left > LONG_WAIT_SECONDS) return LONG;
    return countdown && !isCountdownHidden() ? left : HIDDEN;
  });
  const when = seconds > 0 ? t.relative(seconds) : t("wait.after", { time: t.time(until, seconds === LONG) });
  return (
    <>
      <span role="timer" aria-live="off">
        {sentence(when)}
      </span>{" "}
      {countdown && seconds !== LONG && (
        <button type="button" data-part="link" onClick={toggleCountdowns}>
          {t(seconds === HIDDEN ? "wait.show" : "wait.hide")}
        </button>
      )}
    </>
  );
}
