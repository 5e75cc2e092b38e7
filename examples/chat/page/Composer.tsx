import { type ReactElement, useLayoutEffect, useRef, useState } from "react";

interface ComposerProps {
  /** Fills the box until the person types something else. */
  suggestion: string | undefined;
  /** The ID of some words on what to send. */
  describedBy?: string;
  busy: boolean;
  onSend: (text: string) => void;
  onStop: () => void;
}

export function Composer({ suggestion, describedBy, busy, onSend, onStop }: ComposerProps): ReactElement {
  const [typed, setTyped] = useState<string>();
  const text = typed ?? (busy ? undefined : suggestion) ?? "";
  const box = useRef<HTMLTextAreaElement>(null);

  // A suggestion is selected, so that typing replaces it. A later effect could move the caret after a keystroke.
  useLayoutEffect(() => {
    if (typed === undefined) box.current?.setSelectionRange(0, text.length);
  }, [typed, text]);

  function send(): void {
    if (busy || !text.trim()) return;
    onSend(text);
    setTyped(undefined);
  }

  return (
    <div className="composer">
      <textarea
        ref={box}
        aria-label="Message"
        aria-describedby={describedBy}
        placeholder="Write a message"
        rows={1}
        // biome-ignore lint/a11y/noAutofocus: every scenario begins by sending a message
        autoFocus
        value={text}
        onChange={({ target }) => setTyped(target.value)}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
          event.preventDefault();
          send();
        }}
      />
      {/* One button for both, so that it keeps the focus. The second half of a double click must not stop. */}
      <button
        type="button"
        className={busy ? undefined : "primary"}
        onClick={({ detail }) => detail < 2 && (busy ? onStop() : send())}
      >
        {busy ? "Stop" : "Send"}
      </button>
    </div>
  );
}
