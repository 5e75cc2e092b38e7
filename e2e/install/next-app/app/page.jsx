import { connection } from "next/server";
import { ProblemProvider, ProblemView } from "problem-ui";
import { toProblem } from "problem-ui/core";
import { de } from "problem-ui/locales/de";

export default async function Page() {
  await connection();
  const problem = toProblem({
    type: "about:blank",
    status: 504,
    retry_after: 600,
    steps: [
      { label: "Kunde anlegen", status: "completed", id: "cus_1" },
      { label: "Zahlung senden", status: "unknown" },
    ],
  });
  return (
    <ProblemProvider messages={de}>
      <ProblemView problem={problem} />
    </ProblemProvider>
  );
}
