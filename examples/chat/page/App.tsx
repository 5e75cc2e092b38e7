import { type ReactElement, useMemo, useState } from "react";
import { FLOWS, type FlowId } from "../forms/flows.js";
import { InvoicingClient } from "../invoicing/InvoicingClient.js";
import { SCENARIOS, type Scenario, type ScenarioId } from "../scenarios.js";
import { ChatScenario } from "./ChatScenario.js";
import { HookFlow } from "./HookFlow.js";

/** Each run of a scenario has a workspace of its own. The address holds both, so a reload keeps them. */
interface Run {
  chat?: ScenarioId;
  assistant?: ScenarioId;
  form?: FlowId;
  workspace?: string;
}

const clientFor = (workspace: string) => new InvoicingClient(`${location.origin}/api/invoicing/${workspace}`);

export function App(): ReactElement {
  const [run, setRun] = useState<Run>(() => Object.fromEntries(new URLSearchParams(location.search)));
  const { assistant, chat = assistant, form, workspace = "" } = run;
  const api = useMemo(() => clientFor(workspace), [workspace]);

  async function start(next: Run, { faults = [] }: Pick<Scenario, "faults">): Promise<void> {
    const started = { ...next, workspace: crypto.randomUUID() };
    await clientFor(started.workspace).setFaults(faults);
    history.replaceState(null, "", `?${new URLSearchParams(started)}`);
    setRun(started);
  }

  const list = (
    kind: "chat" | "assistant" | "form",
    entries: Record<string, Pick<Scenario, "name" | "faults">>,
  ) =>
    Object.entries(entries).map(([id, entry]) => (
      <button
        key={id}
        type="button"
        aria-current={run[kind] === id}
        onClick={() => start({ [kind]: id }, entry)}
      >
        {entry.name}
      </button>
    ));

  return (
    <div className="app">
      <nav aria-label="Failures">
        <h1>problem-ui</h1>
        <section aria-labelledby="in-chat">
          <h2 id="in-chat">In an agent chat</h2>
          {list("chat", SCENARIOS)}
        </section>
        <section aria-labelledby="in-assistant-ui">
          <h2 id="in-assistant-ui">In assistant-ui</h2>
          {list("assistant", { partial: SCENARIOS.partial, stop: SCENARIOS.stop })}
        </section>
        <section aria-labelledby="in-form">
          <h2 id="in-form">In a form, with the hooks</h2>
          {list("form", FLOWS)}
        </section>
      </nav>
      {chat && chat in SCENARIOS ? (
        <ChatScenario key={workspace} id={chat} inAssistantUi={!!assistant} workspace={workspace} api={api} />
      ) : form && form in FLOWS ? (
        <HookFlow key={workspace} flow={form} workspace={workspace} api={api} />
      ) : (
        <main className="welcome">
          <h2>Watch a real request fail</h2>
          <p>
            Each scenario calls a local invoicing API over HTTP. You get a card that says what happened and
            what is safe to do, and the model gets the same facts.
          </p>
          <button
            type="button"
            className="primary"
            onClick={() => start({ chat: "partial" }, SCENARIOS.partial)}
          >
            Start with partial work
          </button>
        </main>
      )}
    </div>
  );
}
