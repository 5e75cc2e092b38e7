import { expect, test } from "vitest";
import { createInvoicingApi } from "./createInvoicingApi.js";
import { InvoicingClient } from "./InvoicingClient.js";

function openBooks() {
  const api = new InvoicingClient("https://invoicing.example.com/test", createInvoicingApi());
  const post = async (path, body) => (await api.post(path, body, { idempotencyKey: "key" })).json();
  async function invoice(name, quantity) {
    const customer = await post("/customers", { name, email: "ap@acme.example" });
    return (await post("/invoices", { customerId: customer.id, quantity, dueDate: "2027-03-31" })).id;
  }
  return { api, post, invoice };
}

test.each([
  ["/customers", { name: " ", email: 7 }, ["Enter the customer’s name.", "Enter a whole email address."]],
  ["/customers", {}, ["Enter the customer’s name.", "Enter a whole email address."]],
  [
    "/invoices",
    { customerId: "cus_1", quantity: Number.NaN, dueDate: "" },
    ["Enter a number of days.", "Write the date as 2027-03-31."],
  ],
])("%s turns down %j in its own words", async (path, body, messages) => {
  const { errors } = await openBooks().post(path, body);
  expect(errors.map(({ detail }) => detail)).toEqual(messages);
});

test("the list follows the records, and only an invoice that exists can be paid", async () => {
  const { api, post, invoice } = openBooks();
  const number = await invoice("Globex", 2);
  await post("/payments", { invoiceId: "INV-1007" });
  expect(await post("/payments", { invoiceId: "INV-9" })).toEqual({ message: "No invoice has that number." });
  expect(await (await api.get("/invoices?search=open")).json()).toEqual({
    invoices: [{ number, customer: "Globex", total: "€800", status: "open" }],
  });
});

test("an invoice is a duplicate only if its customer and its values are the same", async () => {
  const { api, invoice } = openBooks();
  await invoice("Acme", 3);
  await invoice("Acme", 5);
  await invoice("Globex", 3);
  const again = await invoice("ACME", 3);
  expect((await api.books()).duplicates).toEqual([again]);
});
