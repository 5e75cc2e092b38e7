import type { ReactElement, ReactNode } from "react";

export const GUIDE_ID = "guide";

/** Opens a scenario with what to do and what to watch. */
export function Guide({ children, small }: { children: ReactNode; small: string }): ReactElement {
  return (
    <div className="guide">
      <p id={GUIDE_ID}>{children}</p>
      <small>{small}</small>
    </div>
  );
}
