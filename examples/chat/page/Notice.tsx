import type { ReactElement, ReactNode } from "react";

interface NoticeProps {
  title: string;
  action: string;
  onAction: () => void;
  children: ReactNode;
}

/** Takes the place of a scenario, and offers the one thing to do next. */
export function Notice({ title, action, onAction, children }: NoticeProps): ReactElement {
  return (
    <main className="notice">
      <h2>{title}</h2>
      <p>{children}</p>
      {/* biome-ignore lint/a11y/noAutofocus: it is all that there is to do */}
      <button type="button" className="primary" autoFocus onClick={onAction}>
        {action}
      </button>
    </main>
  );
}
