import "problem-ui/styles.css";
import { ProblemView } from "problem-ui";
import { toProblem } from "problem-ui/core";
import { define, documentOf } from "./harness.jsx";

define({
  prepare: (content) => toProblem(documentOf(content)),
  Alert: ({ data, onPrimary, onSecondary }) => (
    <ProblemView problem={data} handlers={{ resume: onPrimary, skip: onSecondary }} />
  ),
});
