import { useQuery } from "@tanstack/react-query";
import type { ReactElement, ReactNode } from "react";
import type { InvoicingClient } from "../invoicing/InvoicingClient.js";

interface SidePanelProps {
  api: InvoicingClient;
  workspace: string;
  /** What the model received. */
  children: ReactNode;
}

export function SidePanel({ api, workspace, children }: SidePanelProps): ReactElement {
  const { data } = useQuery({
    queryKey: ["books", workspace],
    queryFn: () => api.books(),
    refetchInterval: 500,
  });
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <aside tabIndex={0}>
      <section aria-labelledby="records">
        <h2 id="records">Records on the server</h2>
        {data?.records.length ? (
          <ul>
            {data.records.map(({ id, type, summary }) => (
              <li key={id}>
                <b>{type}</b> <span>{summary}</span> <code>{id}</code>
              </li>
            ))}
          </ul>
        ) : (
          <p className="empty">None.</p>
        )}
      </section>
      <section aria-labelledby="received">
        <h2 id="received">What the model receives</h2>
        {children}
      </section>
    </aside>
  );
}
