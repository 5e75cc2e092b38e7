import { type ChangeEvent, type ReactElement, useId } from "react";
import type { Input, Inspection } from "./inspect.js";
import { SAMPLES } from "./samples.js";

const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"];

interface InputFormProps extends Pick<Inspection, "pasted" | "archive"> {
  input: Input;
  onChange: (input: Input) => void;
}

/** The pasted reply, what the paste does not say about the call, and samples to start from. */
export function InputForm({ input, pasted = {}, archive, onChange }: InputFormProps): ReactElement {
  const id = useId();
  const bind = (name: "text" | "method" | "status", fromPaste?: string | number) => ({
    id: id + name,
    value: fromPaste ?? input[name],
    disabled: fromPaste !== undefined,
    onChange: ({ target }: ChangeEvent<{ value: string }>) =>
      onChange({ ...input, [name]: target.value, request: undefined }),
  });

  return (
    <div className="playground-form">
      <fieldset>
        <legend>Samples</legend>
        {Object.entries(SAMPLES).map(([name, sample]) => (
          <button key={name} type="button" aria-pressed={sample === input} onClick={() => onChange(sample)}>
            {name}
          </button>
        ))}
      </fieldset>
      <div>
        <label htmlFor={`${id}text`}>Your reply or exception</label>
        <p id={`${id}hint`}>
          Paste curl -i or -v output, a copy from the browser’s tools, a HAR, any body, or an exception’s
          text.
        </p>
        <textarea {...bind("text")} aria-describedby={`${id}hint`} rows={12} spellCheck={false} />
      </div>
      {archive && archive.labels.length > 1 && (
        <div>
          <label htmlFor={`${id}request`}>Which of its {archive.labels.length} requests</label>
          <select
            id={`${id}request`}
            value={archive.chosen}
            onChange={({ target }) => onChange({ ...input, request: target.selectedIndex })}
          >
            {archive.labels.map((label, position) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: a request is known by its position
              <option key={position} value={position}>
                {label}
              </option>
            ))}
          </select>
        </div>
      )}
      <div className="playground-pair">
        <div>
          <label htmlFor={`${id}method`}>Method{pasted.method && ", as pasted"}</label>
          <select {...bind("method", pasted.method)}>
            {(pasted.method ? [pasted.method] : METHODS).map((method) => (
              <option key={method}>{method}</option>
            ))}
          </select>
        </div>
        <div>
          <label htmlFor={`${id}status`}>Status{pasted.status !== undefined && ", as pasted"}</label>
          <input {...bind("status", pasted.status)} inputMode="numeric" autoComplete="off" />
        </div>
      </div>
    </div>
  );
}
