import { QueryClient } from "@tanstack/react-query";
import { ProblemView } from "problem-ui";
import { useProblemQuery } from "problem-ui/query";
import { type ReactElement, useState } from "react";

const outage = () => new Response(null, { status: 503, headers: { "Retry-After": "20" } });

export function RetryingRead(): ReactElement {
  const [client] = useState(() => new QueryClient());
  const { problem, handlers } = useProblemQuery({ queryKey: ["invoices"], queryFn: outage }, client);
  return <ProblemView problem={problem} handlers={handlers} />;
}
