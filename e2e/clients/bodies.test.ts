import { gql } from "@apollo/client";
import { InvokeCommand } from "@aws-sdk/client-lambda";
import { SendMessageBatchCommand } from "@aws-sdk/client-sqs";
import { fetchExchange, Client as Urql } from "@urql/core";
import { request as gaxios } from "gaxios";
import got from "got";
import { request as graphqlRequest } from "graphql-request";
import openapiFetch from "openapi-fetch";
import { describe, expect, it } from "vitest";
import { apollo, lambda, octokit, slack, sqs, stripe, supabase } from "./clients.ts";
import { answer, createdBy, play, read } from "./script.ts";

const message = "No such colour.";
const answering = async (...reply: Parameters<typeof answer>) => (await play(answer(...reply))).url;

function expectHalfDone(problem) {
  expect(problem).toMatchObject({ kind: "invalid_input", outcome: "partial" });
  expect(createdBy(problem)).toEqual(["mug_1"]);
}

describe.each(
  Object.entries({
    gaxios: (url) => gaxios({ url, method: "POST" }),
    got: (url) => got.post(url),
    Octokit: (url) => octokit(url).request("POST /mugs"),
    "openapi-fetch": (url) => openapiFetch({ baseUrl: url }).POST("/mugs"),
    "Supabase's functions": (url) => supabase(url).functions.invoke("mugs"),
  }),
)("%s", (_name, write) => {
  const made = { ok: true, id: "mug_1" };

  it.each([207, 422])("keeps the work of a batch that ends in %i", async (status) => {
    const results = [made, { ok: false, error: { code: "invalid_colour", message } }];
    expectHalfDone(await read(write(await answering(status, { results }))));
  });

  it("leaves a success alone", async () => {
    expect(await read(write(await answering(201, { results: [made] })))).toBeUndefined();
  });
});

const mutation = gql`mutation { a { id } b { id userErrors { message } } }`;

describe.each(
  Object.entries({
    Apollo: (url) => apollo(url).mutate({ mutation }),
    "Apollo with errorPolicy": (url) => apollo(url).mutate({ mutation, errorPolicy: "all" }),
    urql: (url) => new Urql({ url, exchanges: [fetchExchange] }).mutation(mutation, {}).toPromise(),
    "graphql-request": (url) => graphqlRequest(url, mutation),
  }),
)("%s", (_name, mutate) => {
  const a = { id: "mug_1" };

  it("keeps the mutation that worked beside an error", async () => {
    const errors = [{ message, path: ["b"], extensions: { code: "BAD_USER_INPUT" } }];
    expectHalfDone(await read(mutate(await answering(200, { data: { a, b: null }, errors }))));
  });

  it("finds a mutation's own refusal", async () => {
    const b = { id: null, userErrors: [{ message }] };
    expectHalfDone(await read(mutate(await answering(200, { data: { a, b } }))));
  });

  it("reads an HTTP refusal and its delay", async () => {
    const problem = await read(mutate(await answering(429, { message }, { "retry-after": "9" })), { now: 0 });
    expect(problem).toMatchObject({ kind: "rate_limited", retryAt: new Date(9000).toISOString() });
  });

  it("leaves a success alone", async () => {
    expect(
      await read(mutate(await answering(200, { data: { a, b: { ...a, userErrors: [] } } }))),
    ).toBeUndefined();
  });
});

const query = gql`query Mugs { a { id } b { id } }`;

describe.each(
  Object.entries({
    urql: (url) =>
      new Urql({ url, exchanges: [fetchExchange], preferGetMethod: false }).query(query, {}).toPromise(),
    "graphql-request": (url) => graphqlRequest(url, query),
    Octokit: (url) => octokit(url).graphql("query Mugs { a { id } b { id } }"),
  }),
)("a query of %s", (_name, ask) => {
  it("changed nothing, whatever failed", async () => {
    const errors = [{ message, path: ["b"], extensions: { code: "INTERNAL_SERVER_ERROR" } }];
    const problem = await read(ask(await answering(200, { data: { a: { id: "mug_1" }, b: null }, errors })));
    expect(problem).toMatchObject({ kind: "unavailable", outcome: "not_started", readOnly: true });
    expect(problem?.steps?.map(({ status }) => status)).toEqual(["completed", "failed"]);
  });
});

describe("AWS", () => {
  const invoke = new InvokeCommand({ FunctionName: "mugs" });

  it("finds a function that threw inside a 200", async () => {
    const url = await answering(
      200,
      { errorType: "Error", errorMessage: message },
      { "x-amz-function-error": "Unhandled" },
    );
    expect(await read(lambda(url).send(invoke))).toMatchObject({ detail: message, outcome: "unknown" });
    expect(await read(lambda(await answering(200, { id: "mug_1" })).send(invoke))).toBeUndefined();
  });

  it("keeps the messages that a batch sent", async () => {
    const url = await answering(200, {
      Successful: [{ Id: "a", MessageId: "mug_1" }],
      Failed: [{ Id: "b", SenderFault: true, Code: "InvalidMessageContents" }],
    });
    expectHalfDone(await read(sqs(url).send(new SendMessageBatchCommand({ QueueUrl: url, Entries: [] }))));
  });
});

describe("Supabase", () => {
  const insert = (url) => supabase(url).from("mugs").insert([{}, {}]);

  it("is unsure after the 406 that it makes up for rows that were written", async () => {
    const url = await answering(201, [{ id: 1 }, { id: 2 }]);
    expect((await read(insert(url).select().maybeSingle()))?.outcome).toBe("unknown");
  });

  it("reads a refusal alike, returned or thrown, and quotes no row", async () => {
    const url = await answering(400, {
      code: "23502",
      message,
      details: "Failing row contains (kim)",
      hint: null,
    });
    const problems = [await read(insert(url)), await read(insert(url).throwOnError())];
    const expected = { kind: "invalid_input", outcome: "not_started", detail: message };
    expect(problems).toMatchObject([expected, expected]);
    expect(JSON.stringify(problems)).not.toContain("kim");
  });

  it("reads the body of a function's error that the host threw", async () => {
    const { error } = await supabase(await answering(404, { message })).functions.invoke("mugs");
    expect(await read(Promise.reject(error))).toMatchObject({ kind: "not_found", detail: message });
  });
});

it("reads Stripe's declined card, and a key that was used before", async () => {
  const charge = async (status, error) => read(stripe(await answering(status, { error })).charges.create({}));
  expect(await charge(402, { type: "card_error", code: "card_declined", message })).toMatchObject({
    kind: "needs_decision",
    outcome: "not_started",
  });
  expect((await charge(400, { type: "idempotency_error", message }))?.outcome).toBe("unknown");
});

it("reads the code of Slack's refusal", async () => {
  const url = await answering(200, { ok: false, error: "channel_not_found" });
  expect(await read(slack(url).chat.postMessage({ channel: "c", text: "Hi" }))).toMatchObject({
    kind: "not_found",
    code: "channel_not_found",
    outcome: "not_started",
  });
});
