import type { UseStream } from "@langchain/langgraph-sdk/react";
import { ProblemView } from "problem-ui";
import { useStreamProblems } from "problem-ui/langgraph";

export function Transcript({ stream }: { stream: UseStream }) {
  const problems = useStreamProblems(stream);
  return (
    <>
      {stream.toolCalls.map(({ id, call }) => {
        const card = problems.of(id);
        return card ? <ProblemView key={id} {...card} /> : <p key={id}>Called {call.name}</p>;
      })}
      {problems.others.map(({ key, card }) => (
        <ProblemView key={key} {...card} />
      ))}
    </>
  );
}
