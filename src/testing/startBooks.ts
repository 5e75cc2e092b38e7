import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export const ALICE = { email: "alice@example.com", days: 3 };
export const BOB = { email: "bob@example.com", days: 3 };

/**
 * An API over real HTTP that ignores idempotency keys, so that every duplicate shows. A fault is
 * `{ kind, status, body, lands, cut, until }`, and meets the next request for that kind of record.
 */
export async function startBooks(...faults) {
  const records = [];
  const requests = [];
  const server = createServer(async (request, response) => {
    const entry = {
      kind: request.url.slice(1),
      key: request.headers["idempotency-key"],
      ...(await json(request)),
    };
    requests.push(entry);
    const index = faults.findIndex(({ kind }) => kind === entry.kind);
    const invalid = entry.days === 0 && {
      status: 422,
      body: { errors: [{ pointer: "/days", detail: "Too few." }] },
    };
    const fault = index < 0 ? invalid || {} : faults.splice(index, 1)[0];
    const id = `${entry.kind.slice(0, 3)}_${records.length + 1}`;
    if (fault.lands ?? !fault.status) records.push({ ...entry, id });
    await fault.until;
    response.writeHead(fault.status ?? 201, { "content-type": "application/json" });
    if (fault.cut) response.write('{"id": "', () => response.destroy());
    else response.end(JSON.stringify(fault.body ?? (fault.status ? {} : { id })));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });

  const url = `http://127.0.0.1:${server.address().port}`;
  const post = (kind, body, { idempotencyKey = "", signal } = {}) =>
    fetch(`${url}/${kind}`, {
      method: "POST",
      body: JSON.stringify(body),
      headers: { "idempotency-key": idempotencyKey },
      signal,
    });
  const emailOn = ({ email, customerId }) =>
    email ?? records.find(({ id }) => id === customerId)?.email ?? `"${customerId}"`;

  return {
    url,
    records,
    requests,
    faults,
    post,
    /** Such as "invoice alice 3": what exists, and on whose record. */
    made: () =>
      records.map((record) => [record.kind, emailOn(record).split("@")[0], record.days].join(" ").trim()),
    checkStatus({ idempotencyKey }) {
      const record = records.find(({ key }) => key === idempotencyKey);
      return record ? { status: "completed", id: record.id } : { status: "not_started" };
    },
    pay: ({ email }, call) => post("payment", { email }, call),
    async invoice({ email, days }, { step }) {
      const customerId = await step("Create customer", (call) => post("customer", { email }, call));
      return { id: await step("Send invoice", (call) => post("invoice", { customerId, days }, call)) };
    },
  };
}
