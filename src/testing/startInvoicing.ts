import { createInvoicingApi } from "../../examples/chat/invoicing/createInvoicingApi.js";
import { InvoicingClient } from "../../examples/chat/invoicing/InvoicingClient.js";
import { listen } from "./listen.js";

export const INVOICE = { customer: "Acme", email: "ap@acme.example", quantity: 3, dueDate: "2027-03-31" };

/** The example's API over real HTTP. It drops no repeats, so a duplicate always shows in `made()`. */
export async function startInvoicing(...faults) {
  const api = new InvoicingClient(`${await listen(createInvoicingApi())}/test`);
  await api.setFaults(faults);
  return Object.assign(api, {
    made: async () => (await api.books()).records.map(({ type }) => type),
    requestsTo: async (route) => (await api.books()).requests.filter((request) => request.route === route),
  });
}
