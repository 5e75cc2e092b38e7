import type { StepRunner } from "problem-ui/server";
import { z } from "zod";

// What every stack's tools do. The tests say where the API and the model are.

export const schema = z.object({ email: z.string() });
type Input = z.infer<typeof schema>;

// The server shares its process with the page's simulated DOM.
export const provider = {
  baseURL: process.env.MODEL_URL as string,
  apiKey: "test",
  dangerouslyAllowBrowser: true,
};

const post = (kind: string, body: object) =>
  fetch(`${process.env.BOOKS_URL}/${kind}`, { method: "POST", body: JSON.stringify(body) });

export async function invoice({ email }: Input, step: StepRunner): Promise<{ id: string }> {
  const customerId = await step("Create customer", () => post("customer", { email }));
  return { id: await step("Send invoice", () => post("invoice", { customerId })) };
}

/** Returns whatever the API says with a 2xx, and throws for anything else. */
export async function payment({ email }: Input): Promise<object> {
  const response = await post("payment", { email });
  const body = await response.json();
  if (!response.ok) throw new Error(body.message);
  return body;
}
