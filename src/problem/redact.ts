import { REDACTED, redactSecrets } from "./redactSecrets.js";

/** A stack frame of JavaScript, Java, .NET or Ruby, or a whole trace of Python, Go or PHP. */
export const STACK =
  /(?:^|\s)at (?:async |new )?(?:[\w$.<>`/]{1,200}(?: \[as \w+\])?(?:\(| \((?=\S{0,300}:\d|<anon|native))|(?:\S{0,300}\.[cm]?[jt]sx?|node:\S{1,99}):\d+:\d).*|(?<!\S)\S{1,300}\.rb:\d+:in .*|(?:Traceback \(most recent|File "[^"\n]{1,300}", line \d|goroutine \d+ \[|Stack trace:)[\s\S]*/g;

/** Private addresses, and names that resolve only inside a network. */
export const INTERNAL_HOST =
  /(?<![\w.-])(?:(?:(?:10|127)\.\d+|192\.168|169\.254|172\.(?:1[6-9]|2\d|3[01]))\.\d+\.\d+|[\d.]{7,15}(?<=\.\d+\.\d+\.\d+)(?=:\d)|localhost|(?<=https?:\/\/)[a-z][\w-]{0,60}|\w[\w.-]{0,200}\.(?:internal|local|localdomain|svc|corp|lan|intranet|consul|(?:rds|cache)\.amazonaws\.com)|[a-z][\w.-]{0,200}(?=:(?:5432|3306|6379|27017|9200|5672|1433|9092)\b)|\[?(?:::1|f[cde][\da-f]{2}:[\da-f]*:[\da-f:]+)\]?)(?::\d+)?(?!\.?[\w-])/gi;

const INTERNALS = [
  // SQL in capitals, then in any case where it cannot be a sentence.
  /\b(?:SELECT\s[^;]{1,500}?\sFROM|INSERT INTO|UPDATE \S{1,99} SET|DELETE FROM|(?:CREATE|ALTER|DROP) TABLE)\s.*/g,
  /\b(?:select (?:\*|["`]\S{1,99}|count\().{0,500}? from |(?:select .{1,300}?|delete) from \S{1,99} where \S{1,99} ?[=<>]|insert into \S{1,99} ?(?:\(|values)|update \S{1,99} set \S{1,99} ?=).*/gi,
  /\b(?:jdbc:|(?:postgres(?:ql)?|mysql|mongodb(?:\+srv)?|rediss?|amqps?):\/\/)\S+/g,
  /(?<=\b(?:ENOTFOUND|EAI_AGAIN|ECONNREFUSED|ETIMEDOUT) |\b(?:Server|Data Source|User Id)=)[^\s;]+/g,
  // A path is the server's when its root or its file says so. `/app/settings` is a route.
  /(?<![\w./~-])(?:file:\/\/)?(?:\/(?:srv|var|usr|opt|etc|tmp|root|mnt|proc|Users(?=\/[a-z][\w.-]*\/)|home(?=\/[\w.-]+\/))\/|\/(?:app|data|workspace)\/[\w./@-]{0,300}\.\w|\/[\w./@-]{0,300}(?:node_modules|site-packages|\.(?:[cm]?[jt]sx?|py|rb|go|java|php|cs|rs)\b))[^\s"'),]*/g,
  /(?:\b[A-Z]:|(?<!\S)\\)\\[\w$][^\s"']*/g,
  INTERNAL_HOST,
];

/** The name of an exception class, with its package. */
export const CLASS_NAME =
  /(?<![\w.\\$])(?:\w{1,60}(?:[.\\]|::)){0,9}[A-Z]\w{0,80}(?:Error|Exception)\b(: ?)?/g;

/** Ordinary words and small numbers, in which no pattern here could match. Most messages are no more. */
const PLAIN_SENTENCES = /^(?:(?![Ll]ocalhost)(?:[A-Z]?[a-z]{1,18}|[A-Z]|\d{1,3})[,.!?]?(?: |$)){1,80}$/;

/**
 * The text without credentials, stack frames, server paths, SQL, internal hosts or exception class names.
 * Order numbers, UUIDs, dates, file names and API routes stay as they are.
 */
export function redact(text: string): string {
  if (PLAIN_SENTENCES.test(text)) return text;
  const plain = redactSecrets(text)
    .replace(STACK, "")
    .replace(CLASS_NAME, (_name, colon) => (colon ? "" : "error"));
  return INTERNALS.reduce((rest, internal) => rest.replace(internal, REDACTED), plain);
}
