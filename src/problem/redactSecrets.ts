import { SECRET_NAME } from "./isSecretName.js";
import { redactCards } from "./redactCards.js";
import { anyOf, REDACTED, regex } from "./redactPatterns.js";
import { redactTokens } from "./redactTokens.js";

export { REDACTED };

/** Terminal colours, control characters, and invisible ones that reorder text or could split a secret. */
const INVISIBLE =
  /[^\P{Cc}\n\t]\[[\d;]{0,20}m|[^\P{Cc}\n\t]|[\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]/gu;

export const withoutInvisible = (text: string): string => text.replace(INVISIBLE, "");

/** An ID or a path, in which nothing has a label. Digits in a card's groups are neither. */
const ONE_NAME = /^(?!\d{4}-\d{4,6}-[\d-]+$)(?:https?:)?[\w./-]*$/;

const VALUE = /\\?"[^"\n]*"?|'[^'\n]*'?|[^\s&;,"']+/;
/** Letters and digits together, which no word has. */
const RANDOM_VALUE = /(?=[^\s"'`]{0,64}\d)(?=\d{0,64}[a-z])[\w.~+/=*!@#$%-]{6,}[\w=*!]/;
const WORD = /(?:[a-zà-ž][a-zà-ž'’]{0,11}(?:-[a-z]{1,12})?|\d{1,2}(?:-\d\d|\+)?)(?=[,.!]?(?:\s|$))/;
const NOT_LATIN = /[\u0370-\u1fff\u3040-\ud7af]/;

/** After a colon, a complaint about the field, and not its value. */
const COMPLAINT = `${NOT_LATIN.source}|(?=${WORD.source})${anyOf([
  // "Password: at least 12 characters", but not "password: tulips is wrong".
  /\S+ (?!(?:is|was|for|and)\b)[a-z\d]/,
  /(?:this|it|field|value|required|missing|invalid|incorrect|wrong|expired|empty)\b/,
  // A password may be one plain word, but a token or a key is not.
  /(?<=(?:token|signature|credentials?|key|auth|authorization):\s{1,9})/,
])}`;

const ASSIGNS = /(?::?=>?|%3D)[ \t]{0,9}/;
const INTRODUCES = /(?: provided|(?: for .{1,40}?)? (?:is|was))?:?\s{1,9}["'`]?/;

/** Commands whose one-letter option takes a password. */
const PASSWORD_OPTIONS = [
  /(?:mysql|mariadb)\w*\b.{0,200}? -p/,
  /(?:sshpass|(?:docker|podman|az) login|mongo\w*)\b.{0,200}? -p /,
  /redis-cli\b.{0,200}? -a /,
];

const anyCase = regex("gi");

/** Secrets that are known by what comes before them. The first group is kept, and the rest is the secret. */
const LABELLED = [
  /()-----BEGIN [A-Z ]{0,30}PRIVATE KEY[\s\S]*?(?:-----END[A-Z ]*-----|$)/g,
  // A number that is called a card's is one, even if it was mistyped.
  /(card(?: number| no)?\W{1,3})(?:\d[ -]?){12,18}\d/gi,
  // https://user:secret@host and https://secret@host
  /(:\/\/)(?:[^\s/:]*:[^\s/]*|[^\s/@:]{16,})(?=@)/g,
  // In a query these short names mean a secret too.
  /([?&#](?:key|sig|code|session|sid|appid|ticket)=)[^\s&#"']+/gi,
  // Authorization: Scheme secret, and Cookie: name=secret; other=secret
  anyCase`\b((?:authorization|cookie): ?)(?=[\w-]+ (?!${WORD})\S{6}|(?:bearer|basic) \S+$|[\w.-]+=).+`,
  /\b((?:[Bb]earer|Basic) )(?=[\w.~+/-]{1,64}[\dA-Z=]|[\w.~+/-]{20})[\w.~+/=-]{8,}/g,
  // name=secret, "name": "secret" and name: secret
  anyCase`(${SECRET_NAME}\\?["']?[ \t]{0,9}(?:${ASSIGNS}|:[ \t]{0,9}(?!=|${COMPLAINT})))${VALUE}`,
  // <name>secret</name>
  anyCase`(<[\w:-]{0,40}${SECRET_NAME}(?: [^<>]{0,200})?>)[^<]+(?=</)`,
  // <add key="name" value="secret"/>
  anyCase`(${SECRET_NAME}" value=")[^"]+`,
  // --name secret
  anyCase`((?<!\S)--[\w-]{0,40}${SECRET_NAME} )(?!${WORD} [a-z])${VALUE}`,
  // curl -u user:secret
  /((?<!\S)(?:-u|--(?:proxy-)?user)[ =]?)["']?[^\s:]{1,99}:\S+/g,
  // mysql -psecret
  regex("g")`(\b${anyOf(PASSWORD_OPTIONS)})${VALUE}`,
  // A value that a sentence names: "the API key provided: 9f8e…", "password 'hunter2'".
  anyCase`(${SECRET_NAME}(?<=key|token|secret|word|wd)${INTRODUCES})${RANDOM_VALUE}`,
  // An environment variable may name its key after anything.
  /((?<!IDEMPOTENCY)_KEY(?:=|: )["']?)[\w+/=-]{16,}/g,
  // "key" alone has many meanings, so only a long, random value counts.
  /((?<!idempotency.)\bkey:? ["`']?)(?=[a-z]{0,64}\d)[a-z\d]{24,}/gi,
];

/** The text without credentials. Unlike `redact`, this is safe for IDs and links. */
export function redactSecrets(text: string): string {
  if (ONE_NAME.test(text)) return redactTokens(text);
  const hide = (rest: string, secret: RegExp) => rest.replace(secret, `$1${REDACTED}`);
  return redactTokens(redactCards(LABELLED.reduce(hide, withoutInvisible(text))));
}
