import { type ProblemHandlers, ProblemView } from "problem-ui";
import { type ActionKind, nextActions, type Problem } from "problem-ui/core";
import { type ReactElement, useState } from "react";

/** The card does these by itself: it asks whether a write went through, and copies a report. */
const BUILT_IN: ActionKind[] = ["check_status", "escalate"];

/** The card with all of its buttons. Only the API could say what they lead to, so they lead nowhere. */
export function Preview({ problem }: { problem: Problem }): ReactElement {
  const [pressed, setPressed] = useState<ActionKind>();
  // An answer on the card can bring up a repeat that was not offered at first.
  const kinds: ActionKind[] = [...nextActions(problem).map(({ kind }) => kind), "retry", "resume"];
  const handlers: ProblemHandlers = Object.fromEntries(
    kinds.filter((kind) => !BUILT_IN.includes(kind)).map((kind) => [kind, () => setPressed(kind)]),
  );
  return (
    <>
      {/* Each edit is a new failure, which the status line has already announced. */}
      <ProblemView problem={problem} handlers={handlers} announce={false} />
      <p className="playground-note" aria-live="polite">
        {pressed && (
          <>
            Your <code>{pressed}</code> handler would run now. The playground sends nothing.
          </>
        )}
      </p>
    </>
  );
}
