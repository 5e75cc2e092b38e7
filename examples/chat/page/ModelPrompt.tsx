import type { ReactElement } from "react";

interface PromptPart {
  type: string;
  text?: string;
  toolName?: string;
  input?: unknown;
  output?: { value?: unknown };
}

export interface ModelInfo {
  name?: string;
  prompt: { role: string; content: string | PromptPart[] }[];
}

function describe({ type, text, toolName, input, output }: PromptPart): string {
  if (type === "tool-call") return `${toolName}(${JSON.stringify(input)})`;
  return text ?? JSON.stringify(output?.value, null, 2);
}

/** The last prompt that the model was sent, newest message first. */
export function ModelPrompt({ prompt }: Pick<ModelInfo, "prompt">): ReactElement {
  if (prompt.length === 0) return <p className="empty">Nothing yet.</p>;
  const entries = prompt.map(({ role, content }, position) => ({
    role,
    position,
    text: typeof content === "string" ? content : content.map(describe).join("\n"),
  }));
  return (
    <>
      {entries.toReversed().map(({ role, position, text }) => (
        <details key={position} open={role !== "system"}>
          <summary>{role}</summary>
          <pre>{text}</pre>
        </details>
      ))}
    </>
  );
}
