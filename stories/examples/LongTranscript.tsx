import { ProblemCard } from "problem-ui";
import { type ReactElement, useLayoutEffect, useRef, useState } from "react";

const problemAt = (position: number) => ({
  type: "about:blank",
  status: 429,
  title: `Invoice ${position} was not sent`,
  steps: Array.from({ length: 1 + (position % 5) }, (_, line) => ({
    label: `Add line ${line + 1}`,
    status: "completed",
    id: `line_${position}_${line}`,
  })),
});

/** Cards of many heights, in a list that scrolls to its end in the simplest way: once, as it grows. */
export function LongTranscript({ length }: { length: number }): ReactElement {
  const [positions, setPositions] = useState(() => Array.from({ length }, (_, index) => index + 1));
  const scroller = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (positions.length > 0) scroller.current?.scrollTo(0, scroller.current.scrollHeight);
  }, [positions]);

  return (
    <>
      <section ref={scroller} aria-label="Transcript" style={{ height: 480, overflowY: "auto" }}>
        {positions.map((position) => (
          <ProblemCard
            key={position}
            problem={problemAt(position)}
            announce={false}
            style={{ marginTop: 12 }}
          />
        ))}
      </section>
      <button type="button" onClick={() => setPositions([...positions, positions.length + 1])}>
        Add a card
      </button>
    </>
  );
}
