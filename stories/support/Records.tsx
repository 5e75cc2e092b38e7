import { type ReactElement, useEffect, useState } from "react";
import type { InvoicingClient } from "../../examples/chat/invoicing/InvoicingClient.js";

type StoredRecords = Awaited<ReturnType<InvoicingClient["books"]>>["records"];

const POLL_MS = 100;

/** What the API holds, whatever the card believes. It drops no repeat, so a duplicate would show here. */
export function Records({ api }: { api: InvoicingClient }): ReactElement {
  const [records, setRecords] = useState<StoredRecords>([]);
  useEffect(() => {
    const timer = setInterval(async () => setRecords((await api.books()).records), POLL_MS);
    return () => clearInterval(timer);
  }, [api]);

  return (
    <section className="aside" aria-label="Records in the API" dir="ltr" lang="en">
      <b>Records in the API: {records.length}</b>
      <ul>
        {records.map(({ id, type, summary }) => (
          <li key={id}>
            {type} <code>{id}</code> {summary}
          </li>
        ))}
      </ul>
    </section>
  );
}
