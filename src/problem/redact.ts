import { anyOf, hideAsSeen, hideMatches, REDACTED, regex } from "./redactPatterns.js";
import { hideSecrets, PROSE_LABEL } from "./redactSecrets.js";

// A clue is something that every match of a slow pattern holds, and that is far quicker to look for.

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

export const STACK = anyOf(FRAMES, "g");
const STACK_CLUE = /\bat |\.rb:|Traceback|File "|goroutine|trace:/;

/** Where the first stack frame of a text starts, or -1. */
export const findStack = (text: string): number => (STACK_CLUE.test(text) ? text.search(STACK) : -1);

/** Domains that resolve only inside a network. */
const PRIVATE_DOMAIN =
  /\.(?:internal|local|localdomain|svc|corp|lan|intranet|consul|(?:rds|cache)\.amazonaws\.com)/;

const HOSTS = [
  // A private address, unless it is called a version.
  /(?<!(?:version|release|build|firmware|section) )(?:(?:10|127)\.\d+|192\.168|169\.254|172\.(?:1[6-9]|2\d|3[01]))\.\d+\.\d+/,
  /\[?(?:::1|f[cde][\da-f]{2}:[\da-f]*:[\da-f:]+)\]?/,
  // Any address with a port. The bare word "localhost" tells nobody anything.
  /(?:\d{1,3}(?:\.\d{1,3}){3}|localhost)(?=:\d)/,
  // A URL's host without a domain.
  /(?<=https?:\/\/)[a-z][\w-]{0,60}/,
  regex("")`\w[\w.-]{0,200}${PRIVATE_DOMAIN}`,
  // A name with a database's port, or a service's name with a web server's.
  /[a-z][\w.-]{0,200}(?=:(?:5432|3306|6379|27017|9200|5672|1433|9092|11434|50051)\b)/,
  /[a-z]\w{0,40}-[\w-]{1,40}(?=:(?:[3589]000|80[08]\d|8443|9090)\b)/,
];

/** Private addresses, and names that resolve only inside a network. */
const INTERNAL_HOST = regex("gi")`(?<![\w.-])${anyOf(HOSTS)}(?::\d+)?(?!\.?[\w-])`;
/** An address, a port, a URL's host with no dot in it, or a private domain. */
const HOST_CLUE = regex("i")`\d\.\d|:[\da-f:]|//[\w-]+(?!\.?[\w-])|${PRIVATE_DOMAIN}`;

export const hasInternalHost = (text: string): boolean =>
  HOST_CLUE.test(text) && text.search(INTERNAL_HOST) >= 0;

/** A path is the server's when its root or its file says so. `/app/settings` is a route. */
const PATHS = [
  /\/(?:srv|var|usr|opt|etc|tmp|root|mnt|proc)\//,
  /\/(?:Users(?=\/[a-z])|home)\/[\w.-]+\//,
  // A file of the app, or one deep in a volume. `/data/sales.csv` may be the person's own.
  /\/(?:app|(?:data|workspace)\/[\w.@-]{1,99})\/[\w./@-]{0,300}\.\w/,
  /\/[\w./@-]{0,300}(?:node_modules|site-packages|\.(?:[cm]?[jt]sx?|py|rb|go|java|php|cs|rs|env|pem|sqlite)\b)/,
];

const LOWER_CASE_SQL = [
  /select (?:\*|["`]\S{1,99}|count\().{0,500}? from /,
  /(?:select .{1,300}?|delete) from \S{1,99} where \S{1,99} ?[=<>]/,
  /insert into \S{1,99} ?(?:\(|values)/,
  /update \S{1,99} set \S{1,99} ?=/,
];

/** The first group of each is kept, and the rest is hidden. */
const INTERNALS = [
  // SQL in capitals, then in any case where it cannot be a sentence.
  /()\b(?:SELECT\s[^;]{1,500}?\sFROM|INSERT INTO|UPDATE \S{1,99} SET|DELETE FROM|(?:CREATE|ALTER|DROP) TABLE)\s.*/g,
  regex("gi")`()\b${anyOf(LOWER_CASE_SQL)}.*`,
  // Connection strings.
  /()\b(?:jdbc:|(?:postgres(?:ql)?|mysql|mongodb(?:\+srv)?|rediss?|amqps?):\/\/)\S+/g,
  /\b((?:Server|Data Source|User Id)=)[^\s;]+/g,
  // The host that Node or Go could not reach.
  /\b((?:ENOTFOUND|EAI_AGAIN|ECONNREFUSED|ETIMEDOUT|dial (?:tcp|udp)(?:: lookup)?) )[^\s;]*[^\s;:]/g,
  // An AWS principal or account that a sentence names. An ARN on its own is an ID.
  /()(?!^)arn:aws[\w-]{0,9}:(?:iam|sts)::\d{12}:[^\s"'”]*|\d{12}(?<=.arn:aws[\w:-]{1,70})/g,
  regex("g")`()(?<![\w./~-])(?:file://)?${anyOf(PATHS)}[^\s"'”),]*`,
  // A Windows path, on a drive or a share.
  /()(?:\b[A-Z]:|(?<!\S)\\)\\[\w$][^\s"'”]*/g,
];

/** The name of an exception class, with its package. */
const CLASS_NAME = /(?<![\w.\\$])(?:\w{1,60}(?:[.\\]|::)){0,9}[A-Z]\w{0,80}(?:Error|Exception)\b(: ?)?/g;
const CLASS_CLUE = /Error|Exception/;

export const hasClassName = (text: string): boolean => CLASS_CLUE.test(text) && text.search(CLASS_NAME) >= 0;

const PLAIN_WORD = /(?!dial |Stack )[A-Z]?[a-z]{1,18}|[A-Z]|\d{1,5}s?(?! \d)/;
const PLAIN_PROSE = regex("")`^(?:${PLAIN_WORD}[,.:!?]?(?: |$)){1,80}$`;

/** Ordinary words and small numbers, in which no pattern here could match. Most messages are no more. */
export const isPlainProse = (text: string): boolean => PLAIN_PROSE.test(text) && !PROSE_LABEL.test(text);

function hideInternals(text: string): string {
  let rest = hideSecrets(text);
  if (findStack(rest) >= 0) rest = rest.replace(STACK, "");
  // A class that labels a message goes, and one inside a sentence becomes a plain word.
  if (hasClassName(rest)) rest = rest.replace(CLASS_NAME, (_name, colon) => (colon ? "" : "error"));
  rest = hideMatches(rest, INTERNALS);
  return hasInternalHost(rest) ? rest.replace(INTERNAL_HOST, REDACTED) : rest;
}

/**
 * The text without credentials, stack frames, server paths, SQL, internal hosts or exception class names.
 * Order numbers, UUIDs, dates, file names and API routes stay as they are.
 */
export const redact = (text: string): string => (isPlainProse(text) ? text : hideAsSeen(text, hideInternals));
