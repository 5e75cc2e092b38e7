import type { ReactElement } from "react";
import type { Note } from "../card/useControls.js";

/** How an action or a copy went. */
export function NoteText({ text, failure, copyByHand, beside }: Note): ReactElement {
  const Tag = beside && !copyByHand ? "small" : "p";
  return (
    <Tag data-part="note" data-failed={failure && ""}>
      {text} {failure?.detail && <bdi>{failure.detail}</bdi>}
      {copyByHand && <samp>{copyByHand}</samp>}
    </Tag>
  );
}
