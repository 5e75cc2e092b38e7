import { useChat } from "@ai-sdk/react";
import { useQuery } from "@tanstack/react-query";
import { DefaultChatTransport, getToolName, isToolUIPart, type UIMessage } from "ai";
import { ProblemProvider, ProblemView } from "problem-ui";
import { problemFetch, readyToContinue, useChatProblems } from "problem-ui/ai-sdk";
import { type ReactElement, useEffect } from "react";
import { remediesFor } from "../forms/remedies.js";
import type { InvoicingClient } from "../invoicing/InvoicingClient.js";
import { SCENARIOS, type Scenario, type ScenarioId } from "../scenarios.js";
import { Composer } from "./Composer.js";
import { type ModelInfo, ModelPrompt } from "./ModelPrompt.js";
import { SidePanel } from "./SidePanel.js";

interface AgentChatProps {
  scenario: ScenarioId;
  workspace: string;
  api: InvoicingClient;
}

function Part({ part }: { part: UIMessage["parts"][number] }): ReactElement | null {
  if (part.type === "text") return <p className="text">{part.text}</p>;
  if (!isToolUIPart(part)) return null;
  return (
    <p className="tool" data-done={part.state === "output-available"}>
      {getToolName(part)}
    </p>
  );
}

export function AgentChat({ scenario, workspace, api }: AgentChatProps): ReactElement {
  const chat = useChat({
    id: workspace,
    messages: JSON.parse(localStorage.getItem(workspace) ?? "[]") as UIMessage[],
    transport: new DefaultChatTransport({
      api: `/api/chat/${workspace}`,
      body: { scenario },
      fetch: problemFetch,
    }),
    sendAutomaticallyWhen: readyToContinue,
  });
  const problems = useChatProblems(chat);
  const { messages, status } = chat;

  // Saved on every change, not only at the end, so that a reload in mid-write keeps the checkpoints.
  useEffect(() => localStorage.setItem(workspace, JSON.stringify(messages)), [workspace, messages]);

  const { data: model } = useQuery({
    queryKey: ["model", workspace],
    queryFn: async (): Promise<ModelInfo> => (await fetch(`/api/model/${workspace}`)).json(),
    refetchInterval: 500,
  });

  const { prompt, correction }: Scenario = SCENARIOS[scenario];
  const corrected = messages.some(({ parts }) =>
    parts.some((part) => "text" in part && part.text === correction?.text),
  );
  const suggestion = messages.length === 0 ? prompt : corrected ? undefined : correction?.text;

  return (
    <ProblemProvider handlers={remediesFor(api)}>
      <main className="chat">
        <header>
          <h2>{SCENARIOS[scenario].name}</h2>
          {model && <p>{model.name ?? "The model is scripted. The SDK, the tools and the API are real."}</p>}
        </header>
        <div className="scroller">
          <section className="transcript" aria-label="Conversation" data-status={status}>
            {messages.map(({ id, role, parts }) => (
              <div key={id} className={role}>
                {parts.map((part, index) => {
                  const card = problems.of(part);
                  // biome-ignore lint/suspicious/noArrayIndexKey: parts have no IDs, and are only ever appended
                  return card ? <ProblemView key={index} {...card} /> : <Part key={index} part={part} />;
                })}
              </div>
            ))}
            {problems.chat && <ProblemView {...problems.chat} />}
          </section>
        </div>
        <Composer
          suggestion={suggestion}
          busy={status === "submitted" || status === "streaming"}
          onSend={(text) => chat.sendMessage({ text })}
          onStop={chat.stop}
        />
      </main>
      <SidePanel api={api} workspace={workspace}>
        <ModelPrompt prompt={model?.prompt ?? []} />
      </SidePanel>
    </ProblemProvider>
  );
}
