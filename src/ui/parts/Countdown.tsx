"use client";

import { type ReactElement, useSyncExternalStore } from "react";
import { LONG_WAIT_SECONDS, secondsUntil, whenText } from "../../problem/text/waitWording.js";
import { isCountdownHidden, subscribeToClock, toggleCountdowns } from "../card/clock.js";
import { useSettings } from "../ProblemProvider.js";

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
    const left = secondsUntil(until);
    if (left > LONG_WAIT_SECONDS) return LONG;
    return countdown && !isCountdownHidden() ? left : HIDDEN;
  });
  return (
    <>
      <span role="timer" aria-live="off">
        {sentence(whenText(until, t, seconds < 0))}
      </span>{" "}
      {countdown && seconds !== LONG && (
        <button type="button" data-part="link" onClick={toggleCountdowns}>
          {t(seconds === HIDDEN ? "wait.show" : "wait.hide")}
        </button>
      )}
    </>
  );
}
