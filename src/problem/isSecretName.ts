/** How the names of secrets end, as the source of a regular expression. */
export const SECRET_NAME =
  "pass(?:word|wd|phrase|code)|pwd|secret|(?<!(?:page|next|continuation)[-_ ]?)token|credentials?|authorization|cookie|" +
  "(?:api|access|account|private|secret|signing|subscription)[-_ ]?key(?:[-_]?id)?|session[-_]?id|signature|" +
  "connection[-_]?string|card[-_ ]?(?:number|no)|cv[cv]2?|jwt";

const SECRET = new RegExp(
  `(?:${SECRET_NAME})$|password|(?:^|[-_ ])(?:pin|otp|ssn|pan|pass|auth|secrets|cookies)$`,
  "i",
);

/** Whether a member with this name holds a secret: a password, a token, a card number. */
export function isSecretName(name: string): boolean {
  return SECRET.test(name);
}
