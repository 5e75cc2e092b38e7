"use client";

import { type ComponentPropsWithoutRef, forwardRef, useId, useMemo } from "react";
import type { ProblemHandlers } from "../../problem/handlers.js";
import { awaitsAnswer, isClosed } from "../../problem/outcome.js";
import type { Problem } from "../../problem/problem.js";
import { showable } from "../../problem/showable.js";
import { isReady } from "../../problem/text/wording.js";
import type { AttemptReader } from "../card/actions.js";
import { type Card, CardContext, type CardState, type CardTone } from "../card/context.js";
import { useAnnouncements } from "../card/useAnnouncements.js";
import { useControls } from "../card/useControls.js";
import { useFocusRescue } from "../card/useFocusRescue.js";
import { useOffscreenSkipping } from "../card/useOffscreenSkipping.js";
import { useReconnected } from "../card/useReconnected.js";
import { useWaiting } from "../card/useWaiting.js";
import { useSettings } from "../ProblemProvider.js";

export interface ProblemRootProps extends ComponentPropsWithoutRef<"div"> {
  /** A Problem that one of the readers made. */
  problem: Problem;
  /** What the buttons do. They come before the provider's. */
  handlers?: ProblemHandlers;
  /** Defaults to `open`. A problem that was settled for good is `resolved` whatever this says. */
  state?: CardState;
  /** Set `false` for restored history. Defaults to the provider's setting. */
  announce?: boolean;
  /** A status check has already settled nothing, so the person may answer instead. */
  statusChecked?: boolean;
  /** For a shared or archived view: the card shows everything, and offers nothing. */
  readOnly?: boolean;
  /** Defaults to 3. */
  headingLevel?: 1 | 2 | 3 | 4 | 5 | 6;
  /** Leaves out the kit's look, so that your own classes decide it. */
  unstyled?: boolean;
  /** @internal */
  reader?: AttemptReader;
  /** @internal */
  isReading?: boolean;
}

function pickTone(problem: Problem, folded: boolean): CardTone {
  if (folded || problem.selfAnswered) return "neutral";
  if (awaitsAnswer(problem)) return "unconfirmed";
  return problem.duration === "temporary" || isReady(problem) ? "temporary" : "blocked";
}

/** Holds a card's state and labels it as a group. Renders a `<div>`. */
export const ProblemRoot = forwardRef<HTMLDivElement, ProblemRootProps>(function ProblemRoot(props, ref) {
  const settings = useSettings();
  const {
    problem: input,
    handlers: ownHandlers,
    state: givenState = "open",
    announce = true,
    headingLevel = 3,
    unstyled,
    statusChecked,
    readOnly = false,
    reader,
    isReading,
    className,
    children,
    ...native
  } = props;
  const { t } = settings;
  const announces = settings.announce !== false;
  const handlers: ProblemHandlers = { ...settings.handlers, ...ownHandlers };
  const given = useMemo(() => showable(input), [input]);
  const {
    problem: current,
    activity,
    controls,
  } = useControls({
    given,
    isOpen: givenState === "open",
    isInert: readOnly || !!isReading,
    handlers,
    t,
    announces,
    reader,
  });

  const problem = useReconnected(current);
  const state = isClosed(problem) ? "resolved" : givenState;
  const waiting = useWaiting(problem);
  const titleId = useId();
  // Parts need to know which handlers exist, never which functions they are.
  const names = Object.entries(handlers)
    .map(([name, handler]) => handler && name)
    .join();

  const card = useMemo((): Card => {
    const available = names.split(",");
    const has: Card["has"] = (name) => available.includes(name);
    const folded = state === "resolved" || state === "past";
    const autoRetry = has("stop") ? problem.autoRetry : undefined;
    const checked = state === "open" && !!(statusChecked || activity.checked);
    return {
      problem,
      state,
      checked,
      folded,
      readOnly,
      tone: pickTone(problem, folded),
      isLocked: state === "blocked" || !!(isReading || problem.inFlight),
      waiting,
      autoRetry,
      has,
      activity,
      controls,
      titleId,
      headingLevel,
      t,
    };
  }, [
    problem,
    state,
    statusChecked,
    readOnly,
    isReading,
    waiting,
    names,
    activity,
    controls,
    titleId,
    headingLevel,
    t,
  ]);

  const focusTracking = useFocusRescue();
  const rootRef = useOffscreenSkipping(ref);
  // Restored history is silent only until the person does something with it.
  const wasUsed = current !== given || !!activity.checked;
  useAnnouncements(card, announces && (announce || wasUsed), settings.describeField);

  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for forms, and a section would flood the landmarks
    <div
      role="group"
      aria-labelledby={titleId}
      tabIndex={-1}
      dir={t.dir}
      data-problem={problem.kind}
      data-duration={problem.duration}
      data-outcome={problem.outcome}
      data-state={state}
      data-tone={card.tone}
      className={unstyled ? className : className ? `pui ${className}` : "pui"}
      {...focusTracking}
      {...native}
      ref={rootRef}
    >
      <CardContext.Provider value={card}>{children}</CardContext.Provider>
    </div>
  );
});
