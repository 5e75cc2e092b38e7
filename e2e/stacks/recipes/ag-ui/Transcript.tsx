import type { AbstractAgent } from "@ag-ui/client";
import { ProblemView } from "problem-ui";
import { useAgentProblems } from "problem-ui/ag-ui";

export function Transcript({ agent }: { agent: AbstractAgent }) {
  const problems = useAgentProblems(agent);
  const calls = agent.messages.flatMap(
    (message) => (message.role === "assistant" && message.toolCalls) || [],
  );
  return (
    <>
      {calls.map(({ id, function: { name } }) => {
        const card = problems.of(id);
        return card ? <ProblemView key={id} {...card} /> : <p key={id}>Called {name}</p>;
      })}
      {problems.others.map(({ key, card }) => (
        <ProblemView key={key} {...card} />
      ))}
    </>
  );
}
