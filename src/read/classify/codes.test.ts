import { expect, it } from "vitest";
import { read } from "../testing/replies.js";
import { toProblem } from "../toProblem.js";

it.each([
  ["card_declined", "needs_decision"],
  ["budget_exceeded", "out_of_credit"],
  ["too_many_prompt_tokens", "too_large"],
  ["InvalidAccessKeyId", "bad_credentials"],
  ["content_policy_violation", "restricted"],
  ["js_required", "unsupported"],
  ["deadlock_detected", "busy"],
  ["usage_limit_reached", "rate_limited"],
  ["token_expired", "unauthenticated"],
  ["missing_scope", "forbidden"],
  ["SERVICE_DISABLED", "prerequisite"],
  ["AlreadyExists", "conflict"],
  ["ResourceNotFoundException", "not_found"],
  ["RequestTimeout", "timeout"],
  ["overloaded_error", "unavailable"],
])("lets %s outrank the status, as %s", async (code, kind) => {
  expect((await read(400, { code }))?.kind).toBe(kind);
});

it.each([
  ["service_unavailable", "unavailable"],
  ["DEADLINE_EXCEEDED", "timeout"],
  ["connection_lost", "network"],
  ["unknown_method", "malformed_call"],
  ["RESOURCE_EXHAUSTED", "rate_limited"],
  ["authentication_error", "unauthenticated"],
  ["PERMISSION_DENIED", "forbidden"],
  ["channel_not_found", "not_found"],
  ["UNIMPLEMENTED", "unsupported"],
  ["name_taken", "conflict"],
  ["precondition_unmet", "prerequisite"],
  ["invalid_cursor", "invalid_input"],
])("reads %s as %s only where there is no status", async (code, kind) => {
  expect([toProblem({ code }).kind, (await read(418, { code }))?.kind]).toEqual([kind, "unexpected"]);
});
