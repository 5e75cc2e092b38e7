/** How the names of secrets end. An underscore stands for any separator, or none. */
const ENDINGS = [
  "pass_(?:word|wd|phrase|code)",
  "pwd",
  "secrets?",
  "(?<!(?:page|next|continuation)_)token",
  "credentials?",
  "authorization",
  "cookies?",
  "(?:api|access|account|app|auth|client|encryption|master|private|secret|signing|subscription)_key(?:_id)?",
  "session_id",
  "signature",
  "connection_string",
  "card_(?:number|no)",
  "cv[cv]2?",
  "jwt",
  // These also end harmless words, as "pass" ends "compass".
  "(?<![a-z])(?:(?:db|smtp|admin)?pass|pw|pin|otp|ssn|pan|auth)",
];

/** The same, as the source of a regular expression. */
export const SECRET_NAME = `(?:${ENDINGS.join("|").replaceAll("_", "[-_ ]?")})`;

const SECRET = new RegExp(`${SECRET_NAME}$|password`, "i");

/** Whether a member with this name holds a secret: a password, a token, a card number. */
export function isSecretName(name: string): boolean {
  return SECRET.test(name);
}
