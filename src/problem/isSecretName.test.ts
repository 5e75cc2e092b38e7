import { expect, it } from "vitest";
import { isSecretName } from "./isSecretName.js";
import { redactSecrets } from "./redactSecrets.js";

it.each([
  "newPassword",
  "pass_phrase",
  "DB_PWD",
  "client_secret",
  "access_token",
  "credentials",
  "Authorization",
  "Set-Cookie",
  "X-Api-Key",
  "encryptionKey",
  "sessionId",
  "X-Amz-Signature",
  "ConnectionString",
  "card_number",
  "cvc",
  "jwt",
  "SMTP_PASS",
  "pin",
])("knows %s as a member's name and as a label in text", (name) => {
  expect(isSecretName(name)).toBe(true);
  expect(redactSecrets(`Got ${name}=fake here`)).toBe(`Got ${name}=[redacted] here`);
});

it.each(["max_tokens", "nextPageToken", "key", "author", "shipping", "compass"])("passes %s", (name) => {
  expect(isSecretName(name)).toBe(false);
  expect(redactSecrets(`Got ${name}=7 here`)).toBe(`Got ${name}=7 here`);
});
