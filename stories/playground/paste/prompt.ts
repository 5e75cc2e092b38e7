import { leadingJson } from "./json.js";
import { PasteError } from "./reply.js";

const PROMPTS = [
  // A bare sign, and oh-my-zsh.
  /^(?:[$%#❯]|➜ .*)$/,
  // me@host:~$, [me@host ~]$, me@host ~ % and fish, perhaps after (venv).
  /^(?:\([\w.-]+\) )?\[?[\w.-]+@[\w.-]+[: ].*[$%#>]$/,
  // bash-5.2$ and ~/app $.
  /^(?:(?:ba|z)?sh-[\d.]+|[~/]\S* ?)[$%#]$/,
  // PowerShell and cmd.
  /^(?:PS |[A-Z]:\\).*>$/,
];
const ENDS_LIKE_PROMPT = /\w@[\w.-]+[: ].*[$%#]$/;
const MAX_PROMPT = 300;

const isPrompt = (line: string): boolean =>
  line.length < MAX_PROMPT && PROMPTS.some((prompt) => prompt.test(line));

function withoutKnownPrompt(body: string, opening: string): string {
  // A lone "$" could as well be part of the body.
  const start = opening.length > 2 ? body.lastIndexOf(opening) : -1;
  return start < 0 ? body : body.slice(0, start).trimEnd();
}

/**
 * A body without the shell's next prompt, which is on its last line unless the server ended that line.
 * `opening` is the prompt that stood before the command, and `length` the reply's Content-Length.
 */
export function withoutPrompt(pasted: string, opening = "", length = 0): string {
  const json = leadingJson(pasted);
  // More JSON is part of the body, such as a stream of events.
  if (json && !/^\s*[{}\],]/.test(pasted.slice(json.length))) return json;

  const lines = withoutKnownPrompt(pasted, opening).split("\n");
  const last = lines.at(-1)?.trim() ?? "";
  // A body of one word and a prompt look like a prompt alone, which only the length tells apart.
  const isOnItsOwnLine = isPrompt(last) && (lines.length > 1 || !length);
  const body = (isOnItsOwnLine ? lines.slice(0, -1) : lines).join("\n").trimEnd();

  const bytes = new TextEncoder().encode(body);
  const isLonger = length > 0 && bytes.length > length;
  // zsh marks a line that was not ended with a percent sign.
  if (isLonger && /[$%#>❯]$/.test(body) && !/<\/\w+>$/.test(body))
    return new TextDecoder().decode(bytes.slice(0, length));
  const closingTag = body.startsWith("<") && /^[\s\S]*<\/[\w:.-]+>/.exec(body)?.[0];
  if (closingTag) return closingTag;
  if (ENDS_LIKE_PROMPT.test(body.slice(-MAX_PROMPT)))
    throw new PasteError(
      "The body runs into a shell prompt, and nothing shows where it ends. Delete the prompt.",
    );
  return body;
}
