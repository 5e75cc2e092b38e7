import "problem-ui/styles.css";
import { ProblemCard, ProblemProvider } from "problem-ui";
import { de } from "problem-ui/locales/de";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";

const failure = {
  type: "about:blank",
  status: 504,
  retry_after: 600,
  steps: [
    { label: "Kunde anlegen", status: "completed", id: "cus_1" },
    { label: "Zahlung senden", status: "unknown" },
  ],
};

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <ProblemProvider messages={de}>
      <ProblemCard problem={failure} />
    </ProblemProvider>
  </StrictMode>,
);
