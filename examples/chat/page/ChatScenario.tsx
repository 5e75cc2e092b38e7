import { useQuery } from "@tanstack/react-query";
import { DefaultChatTransport } from "ai";
import { ProblemProvider } from "problem-ui";
import { problemFetch } from "problem-ui/ai-sdk";
import { lazy, type ReactElement, Suspense, useState } from "react";
import { useRemedies } from "../forms/useRemedies.js";
import type { Books } from "../invoicing/createInvoicingApi.js";
import { SCENARIOS, type Scenario, type ScenarioId } from "../scenarios.js";
import { AgentChat } from "./AgentChat.js";
import { Guide } from "./Guide.js";
import { KitSwitch } from "./KitSwitch.js";
import { type ModelInfo, ModelPrompt } from "./ModelPrompt.js";
import { PlainChat } from "./PlainChat.js";
import { type ChatView, clientFor } from "./runs.js";
import { SidePanel } from "./SidePanel.js";

const AssistantThread = lazy(async () => ({
  default: (await import("./AssistantThread.js")).AssistantThread,
}));

const PLAIN_GUIDE =
  "Send the message, and see what the error tells you. Then press Retry, and watch the records.";
const STAND_IN =
  "The model is a stand-in that knows a few requests, so try your own. The SDK, the tools and the API are real.";

interface ChatScenarioProps {
  id: ScenarioId;
  view: ChatView;
  workspace: string;
  books: Books;
  onSwitch: (view: ChatView) => void;
}

export function ChatScenario({ id, view, workspace, books, onSwitch }: ChatScenarioProps): ReactElement {
  const scenario: Scenario = SCENARIOS[id];
  const [transport] = useState(() => {
    const body = { scenario: id };
    return view === "plain"
      ? new DefaultChatTransport({ api: `/api/plain-chat/${workspace}`, body })
      : new DefaultChatTransport({ api: `/api/chat/${workspace}`, body, fetch: problemFetch });
  });
  const { data: model } = useQuery({
    queryKey: ["model", workspace],
    queryFn: async (): Promise<ModelInfo> => (await fetch(`/api/model/${workspace}`)).json(),
    refetchInterval: 500,
  });
  const { handlers, note } = useRemedies(clientFor(workspace));

  const guide = (
    <Guide small={model?.name ? `The model is ${model.name}.` : STAND_IN}>
      {view === "plain" ? (scenario.plainGuide ?? PLAIN_GUIDE) : scenario.guide}
    </Guide>
  );
  const shared = { transport, storageKey: workspace, guide };

  return (
    <ProblemProvider handlers={handlers}>
      <main className="chat">
        <header>
          <h2>{scenario.name}</h2>
          {scenario.needsSecondTab && (
            <a href={location.href} target="_blank" rel="noreferrer">
              Open a second tab
            </a>
          )}
          {view !== "assistant" && (
            <KitSwitch hasKit={view === "chat"} onSwitch={(hasKit) => onSwitch(hasKit ? "chat" : "plain")} />
          )}
        </header>
        {view === "chat" && <AgentChat {...shared} scenario={scenario} note={note} />}
        {view === "plain" && <PlainChat {...shared} scenario={scenario} />}
        {view === "assistant" && (
          <Suspense>
            <AssistantThread {...shared} suggestion={scenario.prompt} note={note} />
          </Suspense>
        )}
      </main>
      <SidePanel books={books}>
        <ModelPrompt prompt={model?.prompt ?? []} />
      </SidePanel>
    </ProblemProvider>
  );
}
