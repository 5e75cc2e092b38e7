import { ProblemCard } from "problem-ui";
import { useProblemQuery } from "problem-ui/query";
import type { ReactElement } from "react";
import { type FormProps, useReportedPayload } from "./shared.js";

export interface Invoices {
  invoices: { number: string; total: string }[];
}

export const describeInvoices = (list: Invoices | undefined): string | undefined =>
  list?.invoices.map(({ number, total }) => `${number}: ${total}`).join(", ");

/** A read, which is retried by itself while the fault is temporary. */
export function InvoiceList(props: FormProps): ReactElement {
  const { api, storageKey } = props;
  const list = useProblemQuery({
    queryKey: ["invoices", storageKey],
    operation: "Load invoices",
    async queryFn(): Promise<Invoices> {
      const response = await api.get("/invoices");
      if (!response.ok) throw response;
      return response.json();
    },
  });
  useReportedPayload(list.agentPayload, props);

  return (
    <div className="flow">
      <p>
        <output>{list.isFetching && !list.problem ? "Loading…" : describeInvoices(list.data)}</output>
      </p>
      <ProblemCard problem={list.problem} handlers={list.handlers} />
    </div>
  );
}
