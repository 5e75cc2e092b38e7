import { type ProblemHandlers, ProblemView } from "problem-ui";
import type { ActionKind, Problem } from "problem-ui/core";
import { type ReactElement, useState } from "react";

/** The card does the others by itself: it asks whether a write went through, and copies a report. */
const NEED_A_HANDLER: ActionKind[] = [
  "retry",
  "resume",
  "edit_input",
  "sign_in",
  "request_access",
  "fix_account",
  "do_prerequisite",
  "choose",
  "skip",
];

/** The card with all of its buttons. Only the API could say what they lead to, so they lead nowhere. */
export function Preview({ problem }: { problem: Problem }): ReactElement {
  const [pressed, setPressed] = useState<ActionKind>();
  const handlers: ProblemHandlers = Object.fromEntries(
    NEED_A_HANDLER.map((kind) => [kind, () => setPressed(kind)]),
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
