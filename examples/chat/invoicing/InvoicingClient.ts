import type { StatusAnswer } from "problem-ui/core";
import type { StepContext, StepRunner } from "problem-ui/server";
import type { Books } from "./createInvoicingApi.js";
import type { Fault } from "./faults.js";

export interface InvoiceInput {
  customer: string;
  email: string;
  quantity: number;
  dueDate: string;
}

export const INVOICE_PLAN = ["Create customer", "Create invoice", "Email invoice"] as const;

/** Short, so that nobody waits long to see a timeout. Only a `hang` outlasts it on loopback. */
const PAYMENT_TIMEOUT_MS = 1500;

/** One workspace of the invoicing API. The form and the agent's tools both use it. */
export class InvoicingClient {
  readonly #base: string;
  readonly #send: (request: Request) => Promise<Response>;

  constructor(base: string, send = (request: Request) => fetch(request)) {
    this.#base = base;
    this.#send = send;
  }

  get(path: string, signal?: AbortSignal): Promise<Response> {
    return this.#send(new Request(this.#base + path, { signal }));
  }

  post(path: string, body: object, { idempotencyKey, signal }: StepContext): Promise<Response> {
    const headers = { "Idempotency-Key": idempotencyKey };
    return this.#send(
      new Request(this.#base + path, { method: "POST", headers, body: JSON.stringify(body), signal }),
    );
  }

  /** Three side effects, each in a step. A step takes the `Response` as it comes and gives the new ID. */
  async sendInvoice(
    { customer: name, email, ...lines }: InvoiceInput,
    step: StepRunner,
  ): Promise<{ id: string }> {
    const customerId = await step("Create customer", (call) =>
      this.post("/customers", { name, email }, call),
    );
    const invoiceId = await step("Create invoice", (call) =>
      this.post("/invoices", { customerId, ...lines }, call),
    );
    await step("Email invoice", (call) => this.post("/emails", { invoiceId }, call));
    return { id: invoiceId };
  }

  async recordPayment(invoiceId: string, step: StepRunner): Promise<{ id: string }> {
    const id = await step("Record payment", (call) => {
      const signal = AbortSignal.any([call.signal, AbortSignal.timeout(PAYMENT_TIMEOUT_MS)]);
      return this.post("/payments", { invoiceId }, { ...call, signal });
    });
    return { id };
  }

  checkStatus = async ({ idempotencyKey }: { idempotencyKey: string }): Promise<StatusAnswer> =>
    (await this.get(`/operations?key=${idempotencyKey}`)).json();

  async books(): Promise<Books> {
    return (await this.get("/books")).json();
  }

  async setFaults(faults: Fault[]): Promise<void> {
    await this.#send(new Request(`${this.#base}/faults`, { method: "PUT", body: JSON.stringify(faults) }));
  }
}
