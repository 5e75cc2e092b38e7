import { anyOf, regex } from "../../problem/redactPatterns.js";
import { says } from "../typography.js";

/** JavaScript's classes of bugs, and those of its database drivers. Their messages are for the programmer. */
export const INTERNAL_JS_CLASS =
  /(?:Type|Reference|Range|Syntax|Eval|URI|Assertion|(?:Prisma|Sequelize|Mongo)[A-Z]\w*)Error\b/;

/** The same with those of other languages, which arrive as text. */
export const INTERNAL_CLASS = anyOf([
  INTERNAL_JS_CLASS,
  /(?:Key|Attribute|Index|Name|Import|ModuleNotFound|UnboundLocal|ZeroDivision|Recursion|JSONDecode)Error\b|NullPointer/,
  /(?:Operational|Integrity|Programming|Database)Error\b/,
  /(?:psycopg2?|asyncpg|sqlalchemy|sqlite3|pymysql|pymongo)\.\w/,
]);

/** Messages of runtimes, drivers and debug pages. No part of one was written for the caller. */
const DUMPS = [
  /<(?:!doctype|!DOCTYPE|html|HTML|head|body)\b/,
  /\[object Object\]|<[\w.]{1,200} (?:object |\S{1,99} )?at 0x|^<[A-Z]\w+ [^<>]*>$/,
  // JavaScript. "Discount is not defined" is a sentence, where "discount is not defined" is a bug.
  /Cannot (?:read|set|destructure) propert|is not (?:a function|a constructor|iterable)(?! (?:of|in|that)\b)|is not an object \(/,
  /^(?:[a-z_$]|[A-Z]\w{0,40}[A-Z_])\w* is not defined$|^Unexpected token .* JSON/,
  // Python, Ruby, Go, .NET and PHP.
  /object (?:has no attribute|is not subscriptable)|^name '\w+' is not defined/,
  /undefined method |nil pointer|^panic: |Object reference not set|Call to a member function/,
  // A database's constraints, which name its tables and quote its rows.
  /constraint failed|violates (?:unique|foreign key|not-null|check|exclusion) constraint/,
  /Duplicate entry '|^Key \(.{1,99}\)=|^Failing row contains|E11000/,
  // A broken query.
  /SQLSTATE|\bORA-\d{5}:|syntax error at or near|SQL syntax|prisma\.\w+\./,
  /no such (?:table|column):|(?:relation|column) "\S{1,99}" does not exist/,
  // The operating system.
  /\bE(?:NOENT|ACCES|PERM|MFILE|NOSPC|ISDIR)\b|\[Errno /,
];

const DUMP = regex("")`\b${INTERNAL_CLASS}|${anyOf(DUMPS)}`;

/** Whether a text is the message of a bug, a driver or a debug page. */
export const isDump = (text: string): boolean => says(DUMP, text);
