import type { AgentPayload } from "problem-ui/core";
import { type ReactElement, useEffect, useState } from "react";
import { FLOWS, type Flow, type FlowId } from "../forms/flows.js";
import type { Books } from "../invoicing/createInvoicingApi.js";
import { Guide } from "./Guide.js";
import { clientFor } from "./runs.js";
import { SidePanel } from "./SidePanel.js";

interface HookFlowProps {
  flow: FlowId;
  workspace: string;
  books: Books;
}

/** Spares the keyboard a walk through the rest of the menu. */
const takeFocus = (heading: HTMLElement | null): void => heading?.focus();

export function HookFlow({ flow, workspace, books }: HookFlowProps): ReactElement {
  const [payload, setPayload] = useState<AgentPayload>();
  const { name, guide, Form, props }: Flow = FLOWS[flow];

  // On a small screen the card begins below the form's button.
  useEffect(() => {
    if (payload) document.querySelector("[data-problem]")?.scrollIntoView({ block: "nearest" });
  }, [payload]);

  return (
    <>
      <main className="chat">
        <header>
          <h2 tabIndex={-1} ref={takeFocus}>
            {name}
          </h2>
        </header>
        <div className="sheet">
          <Guide small="This is React Query, with no model involved. Reload at any point.">{guide}</Guide>
          <Form api={clientFor(workspace)} storageKey={workspace} onPayload={setPayload} {...props} />
        </div>
      </main>
      <SidePanel books={books}>
        {payload ? (
          <pre>{JSON.stringify(payload, null, 2)}</pre>
        ) : (
          <p className="empty">Nothing has failed.</p>
        )}
      </SidePanel>
    </>
  );
}
