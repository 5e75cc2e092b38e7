import type { AgentPayload } from "problem-ui/core";
import { type ReactElement, useState } from "react";
import { FLOWS, type Flow, type FlowId } from "../forms/flows.js";
import type { InvoicingClient } from "../invoicing/InvoicingClient.js";
import { SidePanel } from "./SidePanel.js";

interface HookFlowProps {
  flow: FlowId;
  workspace: string;
  api: InvoicingClient;
}

export function HookFlow({ flow, workspace, api }: HookFlowProps): ReactElement {
  const [payload, setPayload] = useState<AgentPayload>();
  const { name, Form, props }: Flow = FLOWS[flow];
  return (
    <>
      <main className="chat">
        <header>
          <h2>{name}</h2>
          <p>React Query, with no model involved. Reload at any point.</p>
        </header>
        <div className="sheet">
          <Form api={api} storageKey={workspace} onPayload={setPayload} {...props} />
        </div>
      </main>
      <SidePanel api={api} workspace={workspace}>
        {payload ? (
          <pre>{JSON.stringify(payload, null, 2)}</pre>
        ) : (
          <p className="empty">Nothing has failed.</p>
        )}
      </SidePanel>
    </>
  );
}
