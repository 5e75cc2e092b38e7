import { describe, expect, it } from "vitest";
import { findProblem } from "../../findProblem.js";
import { createdBy, inSeconds, read } from "../../testing/replies.js";

const why = "The colour is not in the palette.";
const refusal = { code: "invalid_value", message: why };

describe("batch replies", () => {
  it.each(
    Object.entries({
      "Microsoft Graph": {
        responses: [
          { id: "a", status: 424 },
          { id: "b", status: 201, body: { id: "NEW-1" } },
          { id: "c", status: 400, body: { error: refusal } },
        ],
      },
      Elasticsearch: {
        errors: true,
        items: [
          { index: { _id: "NEW-1", status: 201 } },
          { index: { _id: "x", status: 400, error: { reason: why } } },
          { delete: { _id: "y", status: 404, result: "not_found" } },
        ],
      },
      SQS: {
        Successful: [{ Id: "a", MessageId: "NEW-1" }],
        Failed: [{ Id: "b", SenderFault: true, Message: why }],
      },
      EventBridge: {
        FailedEntryCount: 1,
        Entries: [{ EventId: "NEW-1" }, { ErrorCode: "MalformedDetail", ErrorMessage: why }],
      },
      "S3 DeleteObjects": `<DeleteResult><Deleted><Key>NEW-1</Key></Deleted><Error><Key>x</Key><Code>InvalidKey</Code><Message>${why}</Message></Error></DeleteResult>`,
      "Salesforce composite": {
        compositeResponse: [
          { httpStatusCode: 201, body: { id: "NEW-1" } },
          { httpStatusCode: 400, body: [{ message: why }] },
        ],
      },
      "Salesforce collections": [
        { id: "NEW-1", success: true, errors: [] },
        { id: "x", success: false, errors: [{ statusCode: "INVALID_FIELD", message: why }] },
      ],
      HubSpot: { results: [{ id: "NEW-1" }], errors: [{ category: "VALIDATION_ERROR", message: why }] },
      Jira: {
        issues: [{ id: "9", key: "NEW-1" }],
        errors: [{ status: 400, elementErrors: { errorMessages: [why] } }],
      },
      CouchDB: [
        { ok: true, id: "NEW-1" },
        { id: "x", error: "bad_request", reason: why },
      ],
      "JSON-RPC": [
        { jsonrpc: "2.0", id: 1, result: { id: "NEW-1" } },
        { jsonrpc: "2.0", id: 2, error: { code: -32602, message: why } },
      ],
      "plain rows": {
        results: [
          { id: "NEW-1", status: "created" },
          { id: "x", status: "failed", error: refusal },
        ],
      },
      GraphQL: {
        data: { a: { mug: { id: "NEW-1" } }, b: null },
        errors: [{ message: why, path: ["b"], extensions: { code: "BAD_USER_INPUT" } }],
      },
      "GraphQL user errors": {
        data: {
          a: { mug: { id: "NEW-1" }, userErrors: [] },
          b: { mug: { id: "x" }, userErrors: [{ message: why }] },
        },
      },
    }),
  )("gives exactly the completed IDs and the root cause of %s", async (_name, body) => {
    const problem = await read(200, body);
    expect(problem).toMatchObject({ outcome: "partial", recovery: "correct_input", detail: why });
    expect(createdBy(problem)).toEqual(["NEW-1"]);
  });

  it("reads a WebDAV multi-status", async () => {
    const row = (href: string, status: string) =>
      `<D:response><D:href>${href}</D:href><D:status>HTTP/1.1 ${status}</D:status></D:response>`;
    const problem = await read(
      207,
      `<D:multistatus xmlns:D="DAV:">${row("/a", "200 OK")}${row("/b", "423 Locked")}</D:multistatus>`,
    );
    expect([problem?.kind, createdBy(problem)]).toEqual(["busy", ["/a"]]);
  });

  it("reads a multi-status with one row", async () => {
    const row = "<response><href>/a</href><status>HTTP/1.1 423 Locked</status></response>";
    expect((await read(207, `<multistatus>${row}</multistatus>`))?.steps).toMatchObject([
      { label: "/a", status: "failed" },
    ]);
  });

  it("knows that DynamoDB did the work that it does not list", async () => {
    expect(await read(200, { UnprocessedItems: { Mugs: [{ PutRequest: {} }] } })).toMatchObject({
      kind: "rate_limited",
      outcome: "partial",
    });
    expect(await read(200, { UnprocessedItems: {} })).toBeUndefined();
  });

  it("lets a permanent failure pick the kind, and waits for the slowest of temporary ones", async () => {
    const slow = (seconds: number) => ({ status: 429, headers: { "Retry-After": seconds }, body: {} });
    expect((await read(200, { responses: [slow(2), slow(7)] }))?.retryAt).toBe(inSeconds(7));
    expect(await read(200, { responses: [slow(2), { status: 403, body: {} }] })).toMatchObject({
      kind: "forbidden",
      outcome: "not_started",
    });
  });

  it.each([
    [
      "a row that crashed",
      [
        { ok: true, id: "a" },
        { status: 500, error: "Oops" },
      ],
    ],
    [
      "a row in a state that we do not know",
      [
        { id: "a", status: "limbo" },
        { status: 400, error: "No." },
      ],
    ],
    [
      "a mutation whose result was lost",
      {
        data: { a: null },
        errors: [{ message: "No.", path: ["a", "owner"], extensions: { code: "FORBIDDEN" } }],
      },
    ],
  ])("is unsure after %s", async (_name, body) => {
    expect((await read(200, body))?.outcome).toBe("unknown");
  });

  it("reads settled promises", () => {
    const problem = findProblem([
      { status: "fulfilled", value: { id: "a" } },
      { status: "rejected", reason: Object.assign(new Error(why), { status: 422 }) },
    ]);
    expect([problem?.outcome, problem?.detail, createdBy(problem)]).toEqual(["partial", why, ["a"]]);
  });

  it("does not round an ID that is too long for a number", async () => {
    expect(
      createdBy(await read(200, '[{"ok":true,"id":9007199254740993123},{"ok":false,"error":"no"}]')),
    ).toEqual(["9007199254740993123"]);
  });

  it("keeps every ID of 10,000 rows, and gives like failures the same words", async () => {
    const rows = Array.from({ length: 10_000 }, (_, id) =>
      id % 20 ? { id, ok: true } : { id, ok: false, error: refusal },
    );
    const problem = await read(200, rows);
    expect(createdBy(problem)).toEqual(rows.filter((row) => row.ok).map((row) => String(row.id)));
    expect(new Set(problem?.steps?.map((step) => step.detail))).toEqual(new Set([undefined, why]));
  });
});

describe("pages that were fetched one by one", () => {
  const [loaded, failed] = ["https://one.test/", "https://two.test/"];

  it.each([
    [
      "not_found",
      [
        { url: loaded, status: 200 },
        { url: failed, status: 410 },
      ],
    ],
    [
      "unsupported",
      {
        pages: [
          { url: loaded, status: "ok" },
          { url: failed, status: "needs_javascript" },
        ],
      },
    ],
    [
      "unsupported",
      { results: [{ url: loaded }], failed_results: [{ url: failed, error: "unsupported_content_type" }] },
    ],
    [
      "restricted",
      {
        statuses: [
          { id: loaded, status: "success" },
          { id: failed, status: "error", error: { tag: "ROBOTS_DISALLOWED" } },
        ],
      },
    ],
  ])("reads a page that is %s", (kind, result) => {
    expect(findProblem(result, { effect: "read" })).toMatchObject({
      kind,
      outcome: "not_started",
      steps: [
        { label: loaded, status: "completed" },
        { label: failed, status: "failed" },
      ],
    });
  });
});
