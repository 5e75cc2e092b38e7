import "./playground.css";
import { toAgentPayload } from "problem-ui/core";
import { type ReactElement, type ReactNode, useId, useMemo, useState } from "react";
import type { Advice } from "./advise.js";
import { InputForm } from "./InputForm.js";
import { type Input, inspect } from "./inspect.js";
import { Preview } from "./Preview.js";

function Panel({ title, children }: { title: string; children: ReactNode }): ReactElement {
  const id = useId();
  return (
    <section aria-labelledby={id}>
      <h2 id={id}>{title}</h2>
      {children}
    </section>
  );
}

const withCode = (text: string): ReactNode[] =>
  // biome-ignore lint/suspicious/noArrayIndexKey: the pieces of a sentence never move
  text.split("`").map((piece, index) => (index % 2 ? <code key={index}>{piece}</code> : piece));

function AdviceList({ advice }: { advice: Advice[] }): ReactElement {
  if (advice.length === 0) return <p className="playground-box">Nothing, as far as the paste shows.</p>;
  return (
    <ul className="playground-box playground-advice">
      {advice.map(({ lack, fix }) => (
        <li key={lack}>
          <strong>{lack}</strong>
          <p>{withCode(fix)}</p>
        </li>
      ))}
    </ul>
  );
}

/** Shows what the person, the app and the model each get from a pasted reply. */
export function Playground({ initial }: { initial: Input }): ReactElement {
  const [input, setInput] = useState(initial);
  const result = useMemo(() => inspect(input), [input]);

  return (
    <div className="playground">
      <div>
        <InputForm input={input} pasted={result.pasted} archive={result.archive} onChange={setInput} />
        <p role="status" className="playground-verdict" data-verdict={result.verdict}>
          {result.summary}
        </p>
      </div>
      {result.verdict === "failure" && (
        <>
          <div>
            <Panel title="The card">
              <Preview key={JSON.stringify(input)} problem={result.problem} />
            </Panel>
            {result.advice && (
              <Panel title="What the error contract lacks">
                <AdviceList advice={result.advice} />
              </Panel>
            )}
          </div>
          <Panel title="The Problem">
            <pre className="playground-box">{JSON.stringify(result.problem, null, 2)}</pre>
          </Panel>
          <Panel title="The model’s payload">
            <pre className="playground-box">{JSON.stringify(toAgentPayload(result.problem), null, 2)}</pre>
          </Panel>
        </>
      )}
    </div>
  );
}
