import type { UseChatReturn } from "@tanstack/ai-react";
import { ProblemView } from "problem-ui";
import { useChatProblems } from "problem-ui/tanstack-ai";

export function Transcript({ chat }: { chat: UseChatReturn }) {
  const problems = useChatProblems(chat);
  const calls = chat.messages.flatMap(({ parts }) => parts.filter((part) => part.type === "tool-call"));
  return (
    <>
      {calls.map(({ id, name }) => {
        const card = problems.of(id);
        return card ? <ProblemView key={id} {...card} /> : <p key={id}>Called {name}</p>;
      })}
      {problems.others.map(({ key, card }) => (
        <ProblemView key={key} {...card} />
      ))}
    </>
  );
}
