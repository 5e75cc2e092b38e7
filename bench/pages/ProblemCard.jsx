import "problem-ui/styles.css";
import { ProblemCard } from "problem-ui";
import { contentOf, define, documentOf, measure, newRoot, show } from "./harness.jsx";

function batchText(rows) {
  const items = Array.from({ length: rows }, (_, row) => ({
    index: {
      _index: "contacts",
      _id: `con_${row}`,
      ...(row % 20
        ? { _version: 1, result: "created", status: 201 }
        : {
            status: 400,
            error: { type: "mapper_parsing_exception", reason: "The email address is missing." },
          }),
    },
  }));
  return JSON.stringify({ took: 30, errors: true, items });
}

/** Each task first runs once off the clock, as it would have in a page that is in use. */
function twice(work) {
  work();
  measure(work);
}

function withBatch(rows, work) {
  const text = batchText(rows);
  const parsed = JSON.parse(text);
  twice(() => work(text, parsed));
}

const batchTasks = (rows) => ({
  [`parse ${rows}`]: () => withBatch(rows, (text) => JSON.parse(text)),
  [`batch ${rows}`]: () => withBatch(rows, (_, parsed) => show(newRoot(), <ProblemCard problem={parsed} />)),
});

window.tasks = {
  ...batchTasks(10_000),
  ...batchTasks(100_000),
  card: () => twice(() => show(newRoot(), <ProblemCard problem={documentOf(contentOf(1))} />)),
};

define({
  prepare: documentOf,
  Alert: ({ data, onPrimary, onSecondary }) => (
    <ProblemCard problem={data} handlers={{ resume: onPrimary, skip: onSecondary }} />
  ),
});
