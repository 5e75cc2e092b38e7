import { FLOWS, type FlowId } from "../forms/flows.js";
import { InvoicingClient } from "../invoicing/InvoicingClient.js";
import { SCENARIOS, type Scenario, type ScenarioId } from "../scenarios.js";

/** A chat with the kit, without it, or in assistant-ui. */
export type ChatView = "chat" | "plain" | "assistant";

export type Demo = { view: ChatView; id: ScenarioId } | { view: "form"; id: FlowId };

/** Each run of a demo has a workspace of its own. The address holds both, so a reload keeps them. */
export type Run = Demo & { workspace: string };

export const clientFor = (workspace: string): InvoicingClient =>
  new InvoicingClient(`${location.origin}/api/invoicing/${workspace}`);

export const describe = ({ view, id }: Demo): Pick<Scenario, "name" | "faults"> =>
  view === "form" ? FLOWS[id] : SCENARIOS[id];

export async function startRun(demo: Demo): Promise<Run> {
  const run = { ...demo, workspace: crypto.randomUUID() };
  await clientFor(run.workspace).setFaults(describe(demo).faults ?? []);
  history.replaceState(null, "", `?${new URLSearchParams(run)}`);
  return run;
}

/** The run that the address names. A link with no workspace starts a new one. */
export async function runInAddress(): Promise<Run | undefined> {
  const { view = "chat", id = "", workspace } = Object.fromEntries(new URLSearchParams(location.search));
  const isChat = ["chat", "plain", "assistant"].includes(view) && Object.hasOwn(SCENARIOS, id);
  if (!isChat && !(view === "form" && Object.hasOwn(FLOWS, id))) return;
  const demo = { view, id } as Demo;
  return workspace ? { ...demo, workspace } : startRun(demo);
}
