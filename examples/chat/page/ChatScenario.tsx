import { useQuery } from "@tanstack/react-query";
import { DefaultChatTransport } from "ai";
import { ProblemProvider } from "problem-ui";
import { problemFetch } from "problem-ui/ai-sdk";
import { lazy, type ReactElement, Suspense, useState } from "react";
import { remediesFor } from "../forms/remedies.js";
import type { InvoicingClient } from "../invoicing/InvoicingClient.js";
import { SCENARIOS, type Scenario, type ScenarioId } from "../scenarios.js";
import { AgentChat } from "./AgentChat.js";
import { type ModelInfo, ModelPrompt } from "./ModelPrompt.js";
import { SidePanel } from "./SidePanel.js";

const AssistantThread = lazy(async () => ({
  default: (await import("./AssistantThread.js")).AssistantThread,
}));

interface ChatScenarioProps {
  id: ScenarioId;
  workspace: string;
  api: InvoicingClient;
  inAssistantUi: boolean;
}

export function ChatScenario({ id, workspace, api, inAssistantUi }: ChatScenarioProps): ReactElement {
  const scenario: Scenario = SCENARIOS[id];
  const [transport] = useState(
    () =>
      new DefaultChatTransport({
        api: `/api/chat/${workspace}`,
        body: { scenario: id },
        fetch: problemFetch,
      }),
  );
  const { data: model } = useQuery({
    queryKey: ["model", workspace],
    queryFn: async (): Promise<ModelInfo> => (await fetch(`/api/model/${workspace}`)).json(),
    refetchInterval: 500,
  });

  return (
    <ProblemProvider handlers={remediesFor(api)}>
      <main className="chat">
        <header>
          <h2>{scenario.name}</h2>
          {model && <p>{model.name ?? "The model is scripted. The SDK, the tools and the API are real."}</p>}
        </header>
        {inAssistantUi ? (
          <Suspense>
            <AssistantThread transport={transport} storageKey={workspace} suggestion={scenario.prompt} />
          </Suspense>
        ) : (
          <AgentChat transport={transport} storageKey={workspace} scenario={scenario} />
        )}
      </main>
      <SidePanel api={api} workspace={workspace}>
        <ModelPrompt prompt={model?.prompt ?? []} />
      </SidePanel>
    </ProblemProvider>
  );
}
