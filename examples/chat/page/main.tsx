import "@fontsource-variable/inter";
import "@fontsource/jetbrains-mono/latin-400.css";
import "problem-ui/styles.css";
import "./conversation.css";
import "./page.css";
import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./App.js";
import { runInAddress } from "./runs.js";

const run = await runInAddress();

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={new QueryClient()}>
      <App initial={run} />
    </QueryClientProvider>
  </StrictMode>,
);
