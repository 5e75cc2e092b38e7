import fc from "fast-check";
import type { ReadContext } from "../context.js";

const words = (list: string) => fc.constantFrom(...list.split(" "));

const name = words(
  "error errors message detail title type status code data id ok success results responses body steps label href path field " +
    "kind outcome duration retryAt retry_after retryable readOnly idempotent isError content text problem actions choices " +
    "instance extensions failed created reference scopes prerequisite settled name headers response __proto__",
);

const fragment = fc.oneof(
  fc.string({ maxLength: 6 }),
  words(
    'Error: TypeError token = password: Bearer at /srv/ 10.0.0.1 localhost https:// a.test ? & # @ {" } [ ] … [redacted] 429 \n \u202e SELECT FROM',
  ),
  fc.constantFrom(
    "Error code: 429 - ",
    "shop.RateLimitError: ",
    "{'message': '",
    "'}",
    "ValueError('",
    "<error>",
  ),
  fc.constant(" "),
  fc.constant("word ".repeat(398)),
);

const scalar = fc.oneof(
  fc.constantFrom(null, true, false, 0, -0, 1.5, 200, 207, 400, 409, 429, 500, 503, -32602, 1e300),
  words(
    "completed failed unknown not_started partial temporary permanent busy fixed rate_limited invalid_grant retry 2031-03-04T09:00:00Z",
  ),
  fc.array(fragment, { maxLength: 8 }).map((parts) => parts.join("")),
);

/** JSON made of the names and values that the readers look for, which random data would never hit. */
const { body } = fc.letrec<{ body: Record<string, unknown>; value: unknown }>((tie) => ({
  body: fc.dictionary(name, tie("value"), { maxKeys: 6, noNullPrototype: true }),
  value: fc.oneof({ maxDepth: 3 }, scalar, scalar, tie("body"), fc.array(tie("value"), { maxLength: 3 })),
}));

const typed = { kind: "busy", recovery: "retry_later", duration: "temporary", outcome: "not_started" };

export const anyFailure: fc.Arbitrary<unknown> = fc.oneof(
  fc.anything({
    withBigInt: true,
    withDate: true,
    withMap: true,
    withNullPrototype: true,
    withSparseArray: true,
  }),
  body,
  fc.array(body),
  body.map((members) => ({ ...typed, ...members })),
  body.map((members) => new Error(JSON.stringify(members))),
  fc.record({ status: fc.constantFrom(200, 207, 422, 503), headers: fc.constant({}), data: body }),
);

export const anyContext: fc.Arbitrary<ReadContext> = fc.record(
  {
    effect: fc.constantFrom("read", "idempotent", "write"),
    strict: fc.boolean(),
    steps: fc.array(
      fc.record({ status: fc.constantFrom("completed", "unknown", "failed"), id: words("a b") }),
      { maxLength: 2 },
    ),
  },
  { requiredKeys: [] },
);

const DISGUISES: ((secret: string) => string)[] = [
  (secret) => `sk-${secret}`,
  (secret) => `ghp_${secret}`,
  (secret) => `Bearer ${secret}`,
  (secret) => `Authorization: Token ${secret}`,
  (secret) => `password=${secret}`,
  (secret) => `DB_PASS=${secret}`,
  (secret) => `curl -u kim:${secret}`,
  (secret) => `<password>${secret}</password>`,
  (secret) => `client_secret: '${secret}'`,
  (secret) => `{"apiKey":"${secret}"}`,
  (secret) => `the API key provided: ${secret}`,
  (secret) => `https://a.test/v1?x=1&key=${secret}`,
  (secret) => `https://a.test/#access_token=${secret}`,
  (secret) => `https://kim:${secret}@a.test/`,
  (secret) => `postgres://app:${secret}@db/main`,
  (secret) => `eyJhbGciOiJIUzI1NiJ9.${secret}.${secret}`,
];

const PLACES: ((text: string) => unknown)[] = [
  (text) => text,
  (text) => new Error(`503 at ${text}`),
  (text) => new Error("Could not ship", { cause: new Error(text) }),
  (text) => `Error code: 400 - {'error': {'message': ${JSON.stringify(text)}, 'param': None}}`,
  (text) => `Traceback (most recent call last):\n  File "a.py", line 1\nValueError: ${text}`,
  (text) => `${text}: HTTP 404`,
  (text) => ({ status: 400, more: { why: { explanation: text } } }),
  (text) => ({ status: 400, title: text, detail: text, note: { deep: [text] }, [text]: 1 }),
  (text) => ({ status: 400, type: text, instance: text, code: text, request_id: text }),
  (text) => ({ errors: [{ field: "a", message: text, expected: text, allowed: [text] }] }),
  (text) => ({ isError: true, content: [{ type: "text", text }] }),
  (text) => [
    { ok: true, id: "a", name: text },
    { ok: false, error: text },
  ],
  (text) => ({
    status: 401,
    headers: { "www-authenticate": `Bearer error_description=${JSON.stringify(text)}` },
    body: "",
  }),
  (text) => ({
    ...typed,
    detail: text,
    operation: text,
    scopes: [text],
    choices: [{ value: text, label: text }],
    prerequisite: { label: text },
    actions: [{ kind: "sign_in", href: text }],
    steps: [{ status: "completed", id: text, label: text, href: text }],
  }),
];

/** A failure with a secret somewhere in it, perhaps just where its text will be clipped. */
export const plantedSecret = fc
  .record({
    secret: fc.stringMatching(/^[a-z]\d[A-Za-z\d]{20,30}$/),
    disguise: fc.constantFrom(...DISGUISES),
    place: fc.constantFrom(...PLACES),
    before: fc.constantFrom("", "Could not use ", "word ".repeat(394)),
    after: fc.constantFrom("", ". Ask for another.", "\nBye"),
  })
  .map(({ secret, disguise, place, before, after }) => ({
    secret: secret.slice(0, 10),
    failure: place(before + disguise(secret) + after),
  }));
