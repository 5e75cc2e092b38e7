import { leadingJson } from "./json.js";
import { PasteError } from "./reply.js";

const anyOf = (...patterns: RegExp[]): string => `(?:${patterns.map(({ source }) => source).join("|")})`;

/** Prompts that begin with a name, so that nothing shows where a word before them ends. */
const NAMED = anyOf(
  // me@host:~$, me@host ~ % and fish.
  /[\w.-]+@[\w.-]+[: ][^\]]*[$%#>]/,
  // macOS's bash.
  /[\w.-]+:\S+ [\w.-]+\$/,
);
/** Prompts whose start is plain to see, even straight after a body. */
const MARKED = anyOf(
  /\[[\w.-]+@.+\][$%#]/,
  /(?:ba|z)?sh-[\d.]+[$%#]/,
  /(?<![: ])~\S* ?[$%#]/,
  /(?:PS \/|(?:PS )?[A-Z]:\\)[^<>]*>/,
  /➜ .*/,
);
const VENV = String.raw`\([\w.-]+\) `;
const PROMPT = new RegExp(String.raw`^(?:${VENV})?(?:${NAMED}|${MARKED}|/\S* ?[$%#]|(?:└─)?[$%#❯])$`);
const CLEAR_ENDING = new RegExp(`(?:${VENV}${NAMED}|(?:${VENV})?${MARKED})$`);
const UNCLEAR_ENDING = new RegExp(`(?:${NAMED}|[a-z.!][$❯])$`);
/** The first of a prompt's two lines, in Git Bash, Kali and Starship. */
const UPPER_LINE = /^(?:\S+ MINGW\d\d |┌──|~|\S+ on ).*\n(?=(?:└─)?[$❯]$)/m;
const MAX_PROMPT = 300;

const isPrompt = (line: string): boolean => line.length < MAX_PROMPT && PROMPT.test(line);
/** With the sign that zsh may put before it. */
const isAllPrompt = (rest: string): boolean => isPrompt(rest.replace(/^%\n/, "").trim());
const toBytes = (text: string): Uint8Array => new TextEncoder().encode(text);

const unclearEnd = (): PasteError =>
  new PasteError(
    "The last line looks like a shell prompt, and nothing shows how much of it is the body. Delete the prompt, or also paste the one before the command.",
  );

function beforeOpening(text: string, opening: string): string | undefined {
  // A lone sign could as well be part of the body, so it counts only at the very end.
  const isThere = opening.length > 2 ? text.includes(opening) : opening === "$" && text.endsWith(opening);
  return isThere ? text.slice(0, text.lastIndexOf(opening)) : undefined;
}

function atClosingTag(text: string): string | undefined {
  const markup = text.startsWith("<") && /^[\s\S]*<\/[\w:.-]+>/.exec(text)?.[0];
  return markup && isAllPrompt(text.slice(markup.length)) ? markup : undefined;
}

/** A paste does not show whether its lines were sent with one byte at their end or two, so both are tried. */
function atLength(text: string, length: number): string | undefined {
  const bodies = ["\n", "\r\n"].flatMap((lineEnd) => {
    const sent = toBytes(text.replaceAll("\n", lineEnd));
    const body = new TextDecoder().decode(sent.slice(0, length)).replaceAll("\r", "");
    // With -I there is a length and no body, and only a word can hide at the start of a prompt.
    if (isPrompt(text) && /[^\w.-]/.test(body)) return [];
    return sent.length === length || isAllPrompt(text.slice(body.length)) ? [body] : [];
  });
  if (bodies.length === 0) return;
  // A cut at the end of a line needs no second opinion.
  const body = bodies.find((body) => body.endsWith("\n"));
  if (body === undefined && new Set(bodies).size > 1) throw unclearEnd();
  return body ?? bodies[0];
}

function beforeLikelyPrompt(text: string, length: number | undefined): string {
  const lineAt = text.lastIndexOf("\n") + 1;
  const ending = text.slice(lineAt).trimStart().slice(-MAX_PROMPT);
  const clear = CLEAR_ENDING.exec(ending)?.[0];
  if (clear) return text.slice(0, -clear.length);

  // "Forbiddenme@host:~$" has the form of a prompt too, and only a body that is over or absent rules it out.
  const mayGoOn = length === undefined || (lineAt > 0 && /^[A-Z]\S*@/.test(ending));
  // zsh always starts its prompt on a new line.
  const mayHoldAWord = /^\w/.test(ending) && mayGoOn && !(lineAt > 0 && ending.endsWith("%"));
  if (isPrompt(ending) && !mayHoldAWord) return text.slice(0, lineAt);
  if (UNCLEAR_ENDING.test(ending)) throw unclearEnd();
  return text;
}

/**
 * A body without the shell's next prompt, which is on its last line unless the server ended that line.
 * `opening` is the prompt that stood before the command, and `length` the reply's Content-Length.
 */
export function withoutPrompt(pasted: string, opening = "", length?: number): string {
  const json = leadingJson(pasted);
  // More JSON is part of the body, such as a stream of events.
  if (json && !/^\s*[{}\],]/.test(pasted.slice(json.length))) return json;

  const text = pasted.replace(UPPER_LINE, "");
  const body =
    beforeOpening(text, opening) ??
    atClosingTag(text) ??
    (length ? atLength(text, length) : undefined) ??
    beforeLikelyPrompt(text, length);

  // Where a line was not ended, zsh adds a percent sign and ends it.
  const mayBeZsh = length ? toBytes(body).length > length : /[%➜❯]/.test(text.slice(body.length));
  return (mayBeZsh ? body.replace(/%\n+$/, "") : body).trimEnd();
}
