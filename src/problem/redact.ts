import { SECRET_NAME } from "./isSecretName.js";
import { anyOf, REDACTED, regex } from "./redactPatterns.js";
import { redactSecrets } from "./redactSecrets.js";

/** "at" starts a frame only before a place in a file, or before a method's whole name on a line of its own. */
const FRAMES = [
  // JavaScript: at take (stock.js:4:2)
  /(?:^|\s)at (?:async |new )?[\w$.<>/]{1,200}(?: \[as \w+\])? \((?=\S{0,300}[/.:]\w+:\d|<anon|native|index \d).*/,
  // JavaScript: at /srv/stock.js:4:2
  /(?:^|\s)at (?:async )?(?:\S{0,300}\.[cm]?[jt]sx?|node:\S{1,99}):\d+:\d.*/,
  // Java and .NET: at com.shop.Stock.take(Stock.java:9)
  /(?:^\s{0,9}|\n\s{0,9}|\s\s)at [\w$/]{1,99}\.[\w$.<>`/]{1,200}\(.*/,
  // The same, where the lines were joined.
  /\sat [\w$.<>`/]{1,200}\((?:\w+\.\w+:\d|Native Method|Unknown Source|[^()\n]{0,200}\) in \S+:line).*/,
  // Ruby.
  /(?<!\S)\S{1,300}\.rb:\d+:in .*/,
  // Python, Go and PHP, whose traces run to the end of the text.
  /(?:Traceback \(most recent|File "[^"\n]{1,300}", line \d|goroutine \d+ \[|Stack trace:)[\s\S]*/,
];

export const STACK = regex("g")`${anyOf(FRAMES)}`;

const HOSTS = [
  // A private address, unless it is called a version.
  /(?<!(?:version|release|build|firmware|section) )(?:(?:10|127)\.\d+|192\.168|169\.254|172\.(?:1[6-9]|2\d|3[01]))\.\d+\.\d+/,
  /\[?(?:::1|f[cde][\da-f]{2}:[\da-f]*:[\da-f:]+)\]?/,
  // Any address with a port. The bare word "localhost" tells nobody anything.
  /(?:\d{1,3}(?:\.\d{1,3}){3}|localhost)(?=:\d)/,
  // A URL's host without a domain.
  /(?<=https?:\/\/)[a-z][\w-]{0,60}/,
  // Domains that resolve only inside a network.
  /\w[\w.-]{0,200}\.(?:internal|local|localdomain|svc|corp|lan|intranet|consul|(?:rds|cache)\.amazonaws\.com)/,
  // A name with a database's port, or a service's name with a web server's.
  /[a-z][\w.-]{0,200}(?=:(?:5432|3306|6379|27017|9200|5672|1433|9092|11434|50051)\b)/,
  /[a-z]\w{0,40}-[\w-]{1,40}(?=:(?:[3589]000|80[08]\d|8443|9090)\b)/,
];

/** Private addresses, and names that resolve only inside a network. */
export const INTERNAL_HOST = regex("gi")`(?<![\w.-])${anyOf(HOSTS)}(?::\d+)?(?!\.?[\w-])`;

/** A path is the server's when its root or its file says so. `/app/settings` is a route. */
const PATHS = [
  /\/(?:srv|var|usr|opt|etc|tmp|root|mnt|proc)\//,
  /\/(?:Users(?=\/[a-z])|home)\/[\w.-]+\//,
  // A file of the app, or one deep in a volume. `/data/sales.csv` may be the person's own.
  /\/(?:app|(?:data|workspace)\/[\w.@-]{1,99})\/[\w./@-]{0,300}\.\w/,
  /\/[\w./@-]{0,300}(?:node_modules|site-packages|\.(?:[cm]?[jt]sx?|py|rb|go|java|php|cs|rs|env|pem|sqlite)\b)/,
];

const INTERNALS = [
  // SQL in capitals, then in any case where it cannot be a sentence.
  /\b(?:SELECT\s[^;]{1,500}?\sFROM|INSERT INTO|UPDATE \S{1,99} SET|DELETE FROM|(?:CREATE|ALTER|DROP) TABLE)\s.*/g,
  regex("gi")`\b${anyOf([
    /select (?:\*|["`]\S{1,99}|count\().{0,500}? from /,
    /(?:select .{1,300}?|delete) from \S{1,99} where \S{1,99} ?[=<>]/,
    /insert into \S{1,99} ?(?:\(|values)/,
    /update \S{1,99} set \S{1,99} ?=/,
  ])}.*`,
  // Connection strings.
  /\b(?:jdbc:|(?:postgres(?:ql)?|mysql|mongodb(?:\+srv)?|rediss?|amqps?):\/\/)\S+/g,
  /(?<=\b(?:Server|Data Source|User Id)=)[^\s;]+/g,
  // The host that Node or Go could not reach.
  /(?<=\b(?:ENOTFOUND|EAI_AGAIN|ECONNREFUSED|ETIMEDOUT|dial (?:tcp|udp)(?:: lookup)?) )[^\s;]*[^\s;:]/g,
  // An AWS principal or account that a sentence names. An ARN on its own is an ID.
  /(?!^)arn:aws[\w-]{0,9}:(?:iam|sts)::\d{12}:[^\s"']*|\d{12}(?<=.arn:aws[\w:-]{1,70})/g,
  regex("g")`(?<![\w./~-])(?:file://)?${anyOf(PATHS)}[^\s"'),]*`,
  // A Windows path, on a drive or a share.
  /(?:\b[A-Z]:|(?<!\S)\\)\\[\w$][^\s"']*/g,
  INTERNAL_HOST,
];

/** The name of an exception class, with its package. */
export const CLASS_NAME =
  /(?<![\w.\\$])(?:\w{1,60}(?:[.\\]|::)){0,9}[A-Z]\w{0,80}(?:Error|Exception)\b(: ?)?/g;

const PLAIN_WORD = /(?!dial |Stack )[A-Z]?[a-z]{1,18}|[A-Z]|\d{1,5}s?(?! \d)/;
const PLAIN_PROSE = regex("")`^(?:${PLAIN_WORD}[,.:!?]?(?: |$)){1,80}$`;
const SECRET_LABEL = regex("i")`:(?<=${SECRET_NAME}:)`;

/** Ordinary words and small numbers, in which no pattern here could match. Most messages are no more. */
export const isPlainProse = (text: string): boolean => PLAIN_PROSE.test(text) && !SECRET_LABEL.test(text);

/**
 * The text without credentials, stack frames, server paths, SQL, internal hosts or exception class names.
 * Order numbers, UUIDs, dates, file names and API routes stay as they are.
 */
export function redact(text: string): string {
  if (isPlainProse(text)) return text;
  const plain = redactSecrets(text)
    .replace(STACK, "")
    .replace(CLASS_NAME, (_name, colon) => (colon ? "" : "error"));
  return INTERNALS.reduce((rest, internal) => rest.replace(internal, REDACTED), plain);
}
