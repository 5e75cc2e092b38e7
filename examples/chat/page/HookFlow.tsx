import type { AgentPayload } from "problem-ui/core";
import { type ReactElement, useEffect, useState } from "react";
import { FLOWS, type Flow, type FlowId } from "../forms/flows.js";
import type { Books } from "../invoicing/createInvoicingApi.js";
import { Guide } from "./Guide.js";
import { KitSwitch } from "./KitSwitch.js";
import { clientFor, type FormView } from "./runs.js";
import { SidePanel } from "./SidePanel.js";

interface HookFlowProps {
  id: FlowId;
  view: FormView;
  workspace: string;
  books: Books;
  onSwitch: (view: FormView) => void;
}

/** Spares the keyboard a walk through the rest of the menu. */
const takeFocus = (heading: HTMLElement | null): void => heading?.focus();

export function HookFlow({ id, view, workspace, books, onSwitch }: HookFlowProps): ReactElement {
  const [payload, setPayload] = useState<AgentPayload>();
  const flow: Flow = FLOWS[id];
  const hasKit = view === "form";
  const Form = hasKit ? flow.Form : flow.PlainForm;

  // On a small screen the card begins below the form's button.
  useEffect(() => {
    if (payload) document.querySelector("[data-problem]")?.scrollIntoView({ block: "nearest" });
  }, [payload]);

  return (
    <>
      <main className="chat">
        <header>
          <h2 tabIndex={-1} ref={takeFocus}>
            {flow.name}
          </h2>
          <KitSwitch hasKit={hasKit} onSwitch={(hasKit) => onSwitch(hasKit ? "form" : "plainForm")} />
        </header>
        <div className="sheet">
          <Guide small="This is React Query, with no model involved. Reload at any point.">
            {hasKit ? flow.guide : flow.plainGuide}
          </Guide>
          <Form api={clientFor(workspace)} storageKey={workspace} onPayload={setPayload} {...flow.props} />
        </div>
      </main>
      <SidePanel books={books}>
        {payload ? (
          <pre>{JSON.stringify(payload, null, 2)}</pre>
        ) : (
          <p className="empty">
            {hasKit ? "Nothing has failed." : "Without the kit, there is only the error’s text."}
          </p>
        )}
      </SidePanel>
    </>
  );
}
