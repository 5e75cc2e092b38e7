import { describe, expect, it } from "vitest";
import { redactSecrets } from "./redactSecrets.js";

/** Each text marks its secret «like this». */
function expectHidden(marked: string): void {
  expect(redactSecrets(marked.replace(/[«»]/g, ""))).toBe(marked.replace(/«[^»]*»/g, "[redacted]"));
}

describe("a secret with a label", () => {
  it.each([
    "«-----BEGIN RSA PRIVATE KEY-----\nFAKE»",
    "Cannot pull https://«kim:fake»@git.test/a or https://«fakefakefakefake0»@git.test/a",
    "Call https://ai.test/run?model=m&key=«fake» failed",
    "Cookie: «sid=fake; theme=dark»",
    "Authorization: «Token fake0fake0»",
    "Sent Bearer «fake_0.fake-0» twice",
    'Got "password": «"two words"», sorry',
    "password: «tulips» is wrong",
    "password:\t«tulips»",
    "PASSWORD  =  «tulips»",
    '<ns:apiKey kind="live">«fake»</ns:apiKey> is old',
    '<add key="DbPassword" value="«tulips»"/>',
    "<add key=“DbPassword” value=“«tulips»”/>",
    "MAPS_KEY=«fake0fake0fake0fake» is old",
    "token := «tulips»",
    "The password for user kim is «fake0fake0»",
    "Cannot use smtp://«kim@a.test:fake»@mail.test",
    "deploy --db-password «tulips» --now",
    "curl -s -u «kim:tulips» https://a.test",
    "mysqldump -h db -p«tulips» shop",
    "docker login -u kim -p «tulips»",
    "redis-cli -a «tulips» ping",
    "The API key provided: «fake0fake0».",
    "secret_access_key «fake/0+fake» is old",
    "Key «fake0fake0fake0fake0fake0» is old",
    'Cannot sign in with password «"two words"» today',
    "The passphrase was «“two words”».",
    "The password «‘kim’s two words’» is wrong",
    "password=«tu'lips» is wrong",
    "The API key “«fake0fake0»” is old",
    "No match for SSN «078-05-1120» or ssn: «078 05 1120»",
    "Social Security No. «078.05.1120» is taken",
    "The Social Security number is «078051120».",
    "Declined with cvv «123» today",
    "The PIN is «4821», and the OTP was «481516».",
    "Card number: «1234 5678 9012 3456» is mistyped",
  ])("is hidden in %j", expectHidden);

  it.each([
    ["password : tulips is wrong", "password : [redacted] is wrong"],
    ["Sent Bearer fake_0.fake-0 twice", "Sent Bearer [redacted] twice"],
    ["Paid with 5555 5555 5555 4444", "Paid with [redacted]"],
  ])("is hidden in %j when its spaces do not break", (text, expected) => {
    expect(redactSecrets(text.replaceAll(" ", "\u00a0"))).toBe(expected);
  });

  it("cannot be split by an invisible character", () => {
    expect(redactSecrets("pass\u200bword=tulips")).toBe("password=[redacted]");
  });

  it.each([
    "Your token has expired: ask for a new token.",
    "Missing credentials: sign in first.",
    "password: must have 12 characters",
    "New password: 8 letters or more",
    "Password: required",
    "Password: 8-64 characters",
    "password: can’t be blank",
    "password: 短すぎます",
    "Token: revoked",
    'The secret "db-login" is missing, and so is the "password" field.',
    "The CVV must have 3 digits, pin 13 is floating, and PIN 560001 is too far.",
    "The SSN must have 9 digits, and neither 078-05-1120 nor ISSN 204936301 is one.",
    "The OTP is 300 seconds old, and pin 101 is free.",
    "Le total\u00a0: 1\u202f200\u00a0€",
    "Authorization: Director sign-off pending",
    "Bearer authentication is needed; Basic plans lack it.",
    "Used 9000 tokens of max_tokens=4096.",
    "The --password option is missing, and mkdir -p failed.",
  ])("is not seen in %j", expectHidden);
});

describe("a token in its issuer's format", () => {
  const [mixed, hex] = ["FAKE0fake".repeat(4), "0f".repeat(16)];

  it.each([
    "sk-ant-fake-fake-fake",
    `sk-${mixed}`,
    `sk-live-${"fake".repeat(4)}`,
    `sk-eu-team-${"fake".repeat(6)}`,
    "sk_test_fake",
    "pi_0_secret_fake",
    `ghp_${mixed}`,
    `glpat-${mixed}`,
    `lsv2_pt_${mixed}`,
    `tvly-${mixed}`,
    `shpat_${hex}`,
    `${hex}-us1`,
    "AKIAFAKEFAKEFAKEFAKE",
    `ya29.${mixed}`,
    `eyJ${mixed}.fake.fake`,
  ])("%s is hidden, in a sentence and as an ID", (token) => {
    expectHidden(`Cannot use «${token}» here`);
    expectHidden(`«${token}»`);
  });

  it("is hidden at the end of a webhook's URL", () => {
    expectHidden("Post to https://hooks.slack.com/services/«T0/B0/fake»");
  });

  it.each([
    "shpg_01J9ZQ4T7M2K8XW3B5N6R0",
    "sk-2031-PO-000000778899",
    "sk-summer-sandal-size-42",
    "sk-learn-is-a-library",
    "sk-test-results-summary",
    "sk-learn-internationalization",
    "hf_model_card_2031_draft",
    "secret-santa-2031-list-A",
    "npm_package_version_2031",
    hex,
  ])("is not seen in the ID %s", expectHidden);
});

describe("a card's number", () => {
  it.each([
    "Paid with «4000 0566 5566 5556» today",
    "Paid with «5555-5555-5555-4444» today",
    "Paid with «5555.5555.5555.4444» today",
    "«4111.1111.1111.1111»",
    "Paid with «3782 822463 10005» today",
    "Paid with «4111111111111111» today",
    "«4111-1111-1111-1111»",
  ])("is hidden in %j", expectHidden);

  it.each([
    "Parcel 4111 1111 1111 1112 fails the check digit",
    "Order 4111111111111111 and #112-7788990-1234567 are late",
    "4111111111111111",
    "Build 2031.0304.0900.0001 and part 4111.1111.1111.1112 are old",
  ])("is not seen in %j", expectHidden);
});
