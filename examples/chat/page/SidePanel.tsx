import type { ReactElement, ReactNode } from "react";
import type { Books } from "../invoicing/createInvoicingApi.js";

interface SidePanelProps {
  books: Books;
  /** What the model received. */
  children: ReactNode;
}

export function SidePanel({ books: { records, duplicates }, children }: SidePanelProps): ReactElement {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <aside tabIndex={0}>
      <section aria-labelledby="records">
        <h2 id="records">Records on the server</h2>
        {records.length > 0 ? (
          <ul>
            {records.map(({ id, type, summary }) => (
              <li key={id}>
                <b>{type}</b>{" "}
                <span>
                  {summary} {duplicates.includes(id) && <mark>duplicate</mark>}
                </span>{" "}
                <code>{id}</code>
              </li>
            ))}
          </ul>
        ) : (
          <p className="empty">None yet.</p>
        )}
      </section>
      <section aria-labelledby="received">
        <h2 id="received">What the model receives</h2>
        {children}
      </section>
    </aside>
  );
}
