import { SECRET_NAME } from "./isSecretName.js";

export const REDACTED = "[redacted]";

/** Terminal colours, control characters, and invisible ones that reorder text or could split a secret. */
const INVISIBLE =
  /[^\P{Cc}\n\t]\[[\d;]{0,20}m|[^\P{Cc}\n\t]|[\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]/gu;

/** After "password:" these words begin a sentence, not a value. */
const PROSE =
  "(?:an?|the|this|is|was|has|must|should|can|cannot|does|not?|too|please|required|missing|invalid|expired|expected)\\b(?![-\\w@#$%&*+=/])";
/** A token is never a short word, so words after "token:" are a sentence too. A password can be one. */
const SENTENCE = "(?<=(?:token|signature|credentials?|key|authorization): )[a-z]{1,12}(?: [a-z]|\\.?$)";
const QUOTED = String.raw`\\?"[^"\n]*"?|'[^'\n]*'?`;

/** Credentials that their issuers made recognisable. */
const TOKENS = [
  /(?:[sr]k|gh[opsur]|github_pat|glpat|xox[a-z]|xapp|xai|gsk|pplx|whsec|hf|npm|shp[a-z]{2}|ntn|secret)[-_](?=[\w-]{0,40}[\dA-Z*])[\w*-]{16,}/,
  /[sr]k_(?:live|test)_[\w*]+|[a-z]{2,6}_\w{1,64}_secret_\w+/,
  /A[KS]IA[A-Z\d]{16}|AIza[\w-]{20,}|(?:ya29|SG)\.[\w.-]{20,}/,
  /eyJ[\w-]{8,}(?:\.[\w-]*){0,4}/,
];

/** Each pattern's first group is kept, and the rest of its match is the secret. */
const LABELLED_SECRETS = [
  /()-----BEGIN [A-Z ]{0,30}PRIVATE KEY[\s\S]*?(?:-----END[A-Z ]*-----|$)/g,
  /(:\/\/)[^\s/@:]*:[^\s/]*(?=@)/g,
  /([?&#](?:key|sig|code|auth|session|sid|pass|appid|ticket)=)[^\s&#"']+/gi,
  /\b((?:authorization|cookie): ?)(?=\w+ \S{8}|[\w.-]+=).+/gi,
  /\b((?:[Bb]earer|Basic) )(?=[\w.~+/-]{1,64}[\dA-Z=]|[\w.~+/-]{20})[\w.~+/=-]{8,}/g,
  new RegExp(
    String.raw`((?:${SECRET_NAME})\\?["']? ?(?:=>? ?|: ?(?!${PROSE}|${SENTENCE})))(?:${QUOTED}|[^\s&;,"']+)`,
    "gi",
  ),
  // A value that a sentence names: "the API key provided: 9f8e…", "password 'hunter2'".
  /((?:api[-_ ]?key|token|secret|password)(?: (?:provided|is|was))?:? ["'`]?)(?=[^\s"'`]{0,64}\d)(?=\d{0,64}[a-z])[\w.~+/=*!@#$%-]{6,}[\w=*!]/gi,
  /((?<!idempotency.)\bkey:? ["`']?)(?=[a-z]{0,64}\d)[a-z\d]{24,}/gi,
  /(card(?: number| no)?\W{1,3}|\b(?=[3-6]\d{3} \d{4} \d{4} \d{4}\b))(?:\d[ -]?){12,18}\d/gi,
];

/** Secrets that need no label, so that they can hide even in an ID or a path. */
const BARE_SECRET = new RegExp(
  String.raw`(hooks\.slack\.com/\w+/|/api/webhooks/|/bot(?=\d+:))[\w/:-]+|(?<![\w-])(?:${TOKENS.map((token) => token.source).join("|")})`,
  "g",
);

/** The text without credentials. Unlike `redact`, this is safe for IDs and links. */
export function redactSecrets(text: string): string {
  const hide = (rest: string, secret: RegExp) => rest.replace(secret, `$1${REDACTED}`);
  const isOneName = /^(?:https?:)?[\w./-]*$/.test(text);
  return hide(isOneName ? text : LABELLED_SECRETS.reduce(hide, text.replace(INVISIBLE, "")), BARE_SECRET);
}
