import { SECRET_NAME } from "./isSecretName.js";
import { redactCards } from "./redactCards.js";
import { anyOf, hideAsSeen, hideMatches, REDACTED, regex } from "./redactPatterns.js";
import { TOKENS } from "./redactTokens.js";

export { REDACTED };

/** An ID or a path, in which nothing has a label. Digits in a card's groups are neither. */
const ONE_NAME = /^(?!\d{4}[.-]\d{4,6}[.-][\d.-]+$)(?:https?:)?[\w./-]*$/;

const QUOTE = /["'`“”‘’„«]/;
/** An apostrophe inside a word ends neither a quoted value nor a bare one. */
const QUOTED = /\\?"[^"\n]*"?|[“„«][^“”»\n]*[“”»]?|['‘][^'’\n]*(?:['’]\w[^'’\n]*)*['’]?/;
const VALUE = regex("")`${QUOTED}|[^\s&;,"']+(?:\b'\w[^\s&;,"']*)*`;
const SPACES = /[ \t]{0,9}/;
/** Letters and digits together, which no word has. */
const RANDOM_VALUE = /(?=[^\s"'`]{0,64}\d)(?=\d{0,64}[a-z])[\w.~+/=*!@#$%-]{6,}[\w=*!]/;
const WORD = /(?:[a-zà-ž][a-zà-ž'’]{0,11}(?:-[a-z]{1,12})?|\d{1,2}(?:-\d\d|\+)?)(?=[,.!]?(?:\s|$))/;
const NOT_LATIN = /[\u0370-\u1fff\u3040-\ud7af]/;

/** After a colon, a complaint about the field, and not its value. */
const COMPLAINT = regex("")`${NOT_LATIN}|(?=${WORD})${anyOf([
  // "Password: at least 12 characters", but not "password: tulips is wrong".
  /\S+ (?!(?:is|was|for|and)\b)[a-z\d]/,
  /(?:this|it|field|value|required|missing|invalid|incorrect|wrong|expired|empty)\b/,
  // A password may be one plain word, but a token or a key is not.
  /(?<=(?:token|signature|credentials?|key|auth|authorization):\s{1,9})/,
])}`;

const NAME = regex("")`${SECRET_NAME}\\?${QUOTE}?${SPACES}`;
const ASSIGNS = /:?=>?|%3D/;
const INTRODUCES = /(?: provided|(?: for .{1,40}?)? (?:is|was))?:?\s{1,9}/;
/** What may stand between a name and its value in a sentence: "the PIN code was 4821". */
const IS = /(?: code| number| no\.)?(?: is| was)? /;

/** Commands whose one-letter option takes a password. */
const PASSWORD_OPTIONS = [
  /(?:mysql|mariadb)\w*\b.{0,200}? -p/,
  /(?:sshpass|(?:docker|podman|az) login|mongo\w*)\b.{0,200}? -p /,
  /redis-cli\b.{0,200}? -a /,
];

const anyCase = regex("gi");

/**
 * Secrets that are known by what comes before them. The first group is kept, and the rest is the secret.
 * A pattern is quickest when it opens with something rare, so some look back for the name from there.
 */
const LABELLED = [
  /()-----BEGIN [A-Z ]{0,30}PRIVATE KEY.*?(?:-----END[A-Z ]*-----|$)/gs,
  // A number that is called a card's is one, even if it was mistyped.
  /(card(?: number| no)?\W{1,3})(?:\d[ .-]?){12,18}\d/gi,
  // SSN 123-45-6789
  anyCase`((?<![a-z])(?:ssn|social security)${IS}?\W{0,4})\d{3}[ .-]?\d\d[ .-]?\d{4}\b`,
  // https://user:secret@host and https://secret@host
  /(:\/\/)(?:[^\s/:]*:[^\s/]*|[^\s/@:]{16,})(?=@)/g,
  // In a query these short names mean a secret too.
  /([?&#](?:key|sig|code|session|sid|appid|ticket)=)[^\s&#"'”]+/gi,
  // Authorization: Scheme secret, and Cookie: name=secret; other=secret
  anyCase`\b((?:authorization|cookie): ?)(?=[\w-]+ (?!${WORD})\S{6}|(?:bearer|basic) \S+$|[\w.-]+=).+`,
  /\b((?:[Bb]earer|Basic) )(?=[\w.~+/-]{1,64}[\dA-Z=]|[\w.~+/-]{20})[\w.~+/=-]{8,}/g,
  // name=secret, "name": "secret" and name: secret
  anyCase`(${ASSIGNS}(?<=${NAME}${ASSIGNS})${SPACES}|:(?<=${NAME}:)${SPACES}(?!=|${COMPLAINT}))${VALUE}`,
  // <name>secret</name>
  anyCase`(<[\w:-]{0,40}${SECRET_NAME}(?: [^<>]{0,200})?>)[^<]+(?=</)`,
  // <add key="name" value="secret"/>
  anyCase`(["”] value=["“”](?<=${SECRET_NAME}.{9}))[^"”]+`,
  // --name secret
  anyCase`((?<!\S)--[\w-]{0,40}${SECRET_NAME} )(?!${WORD} [a-z])${VALUE}`,
  // curl -u user:secret
  /((?<!\S)(?:-u|--(?:proxy-)?user)[ =]?)["']?[^\s:]{1,99}:\S+/g,
  // mysql -psecret
  regex("g")`(\b${anyOf(PASSWORD_OPTIONS)})${VALUE}`,
  // password "two words". What is quoted after "secret" or "token" is more often a name or a piece of syntax.
  anyCase`(pass(?:word|wd|phrase|code)${IS})(?=\S\S|« )${QUOTED}`,
  // A value that a sentence names: "the API key provided: 9f8e…".
  anyCase`((?:key|token|secret|word|wd)(?<=${SECRET_NAME})${INTRODUCES}${QUOTE}?)${RANDOM_VALUE}`,
  // cvv 123
  anyCase`\b(cv[cv]2?${IS}${QUOTE}?)\d{3,4}\b`,
  // PIN 4821. One of six digits may be an Indian postcode.
  anyCase`\b((?:pin(?!${IS}\d{6})|otp|passcode)${IS}${QUOTE}?)\d{4,8}\b`,
  // An environment variable may name its key after anything.
  regex("g")`((?<!IDEMPOTENCY)_KEY(?:=|: )${QUOTE}?)[\w+/=-]{16,}`,
  // "key" alone has many meanings, so only a long, random value counts.
  anyCase`((?<!idempotency.)\bkey:? ${QUOTE}?)(?=[a-z]{0,64}\d)[a-z\d]{24,}`,
];

/** The labels above that can stand in a sentence of plain words and small numbers. */
export const PROSE_LABEL = regex("i")`:(?<=${SECRET_NAME}:)|\d(?<=(?:cv[cv]|pin|otp|passcode)${IS}\d)`;

/** `redactSecrets`, for a caller that has dealt with invisible characters and no-break spaces. */
export function hideSecrets(text: string): string {
  const unlabelled = ONE_NAME.test(text) ? text : redactCards(hideMatches(text, LABELLED));
  return hideMatches(unlabelled, TOKENS);
}

/** The text without credentials. Unlike `redact`, this is safe for IDs and links. */
export const redactSecrets = (text: string): string => hideAsSeen(text, hideSecrets);
