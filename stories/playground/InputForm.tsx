import { type ChangeEvent, type ReactElement, useId } from "react";
import { type Input, METHODS } from "./inspect.js";
import { hasStatusLine } from "./parseReply.js";
import { SAMPLES } from "./samples.js";

interface InputFormProps {
  input: Input;
  onChange: (input: Input) => void;
}

/** The pasted reply, what a paste cannot say about the call, and samples to start from. */
export function InputForm({ input, onChange }: InputFormProps): ReactElement {
  const id = useId();
  const bind = (name: keyof Input) => ({
    id: id + name,
    value: input[name],
    onChange: ({ target }: ChangeEvent<{ value: string }>) => onChange({ ...input, [name]: target.value }),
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
        <label htmlFor={`${id}text`}>A JSON body, or curl -i output</label>
        <textarea {...bind("text")} rows={12} spellCheck={false} />
      </div>
      <div className="playground-pair">
        <div>
          <label htmlFor={`${id}method`}>Method</label>
          <select {...bind("method")}>
            {METHODS.map((method) => (
              <option key={method}>{method}</option>
            ))}
          </select>
        </div>
        <div>
          <label htmlFor={`${id}status`}>Status of a bare body</label>
          <input
            {...bind("status")}
            {...(hasStatusLine(input.text) && { disabled: true, value: "", placeholder: "In the paste" })}
            inputMode="numeric"
            autoComplete="off"
          />
        </div>
      </div>
    </div>
  );
}
