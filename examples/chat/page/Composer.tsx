import { type ReactElement, useState } from "react";

interface ComposerProps {
  /** Fills the box until the person types something else. */
  suggestion: string | undefined;
  busy: boolean;
  onSend: (text: string) => void;
  onStop: () => void;
}

export function Composer({ suggestion, busy, onSend, onStop }: ComposerProps): ReactElement {
  const [typed, setTyped] = useState<string>();
  const text = typed ?? (busy ? undefined : suggestion) ?? "";
  return (
    <form
      className="composer"
      onSubmit={(event) => {
        event.preventDefault();
        if (busy || !text.trim()) return;
        onSend(text);
        setTyped(undefined);
      }}
    >
      <input
        aria-label="Message"
        placeholder="Write a message"
        value={text}
        onChange={(event) => setTyped(event.target.value)}
      />
      {busy ? (
        <button key="stop" type="button" onClick={onStop}>
          Stop
        </button>
      ) : (
        <button key="send" type="submit" className="primary">
          Send
        </button>
      )}
    </form>
  );
}
