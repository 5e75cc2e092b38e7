import { FLOWS, type FlowId } from "../forms/flows.js";
import { InvoicingClient } from "../invoicing/InvoicingClient.js";
import { SCENARIOS, type Scenario, type ScenarioId } from "../scenarios.js";

/** The plain views are without the kit. */
const CHAT_VIEWS = ["chat", "plain", "assistant"] as const;
const FORM_VIEWS = ["form", "plainForm"] as const;

export type ChatView = (typeof CHAT_VIEWS)[number];
export type FormView = (typeof FORM_VIEWS)[number];

type FormDemo = { view: FormView; id: FlowId };
export type Demo = { view: ChatView; id: ScenarioId } | FormDemo;

export const isForm = (demo: Demo): demo is FormDemo => FORM_VIEWS.some((view) => view === demo.view);

/** Each run of a demo has a workspace of its own. The address holds both, so a reload keeps them. */
export type Run = Demo & { workspace: string };

export const clientFor = (workspace: string): InvoicingClient =>
  new InvoicingClient(`${location.origin}/api/invoicing/${workspace}`);

export const describe = (demo: Demo): Pick<Scenario, "name" | "faults"> =>
  isForm(demo) ? FLOWS[demo.id] : SCENARIOS[demo.id];

export async function startRun(demo: Demo): Promise<Run> {
  const run = { ...demo, workspace: crypto.randomUUID() };
  await clientFor(run.workspace).setFaults(describe(demo).faults ?? []);
  history.replaceState(null, "", `?${new URLSearchParams(run)}`);
  return run;
}

/** The run that the address names. A link with no workspace starts a new one. */
export async function runInAddress(): Promise<Run | undefined> {
  const { view = "chat", id = "", workspace } = Object.fromEntries(new URLSearchParams(location.search));
  const demo = { view, id } as Demo;
  const isChat = CHAT_VIEWS.some((known) => known === view) && Object.hasOwn(SCENARIOS, id);
  if (!isChat && !(isForm(demo) && Object.hasOwn(FLOWS, id))) return;
  return workspace ? { ...demo, workspace } : startRun(demo);
}
