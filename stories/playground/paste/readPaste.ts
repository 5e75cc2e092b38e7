import { readConsole } from "./console.js";
import { readException } from "./exception.js";
import { readFirefoxJson } from "./firefoxJson.js";
import { type Exchange, readHar } from "./har.js";
import { parseJson, startsAsJson } from "./json.js";
import { readHeaderList, readPanel } from "./panel.js";
import { readPowerShell } from "./powerShell.js";
import { withoutPrompt } from "./prompt.js";
import { PasteError, type Reply } from "./reply.js";
import { readTerminal } from "./terminal.js";

export type Paste =
  | { is: "reply"; reply: Reply }
  | { is: "archive"; exchanges: Exchange[] }
  /** With a status, the same text is a body. */
  | { is: "exception"; thrown: Error | string; reply: Reply }
  | { is: "mistake"; mistake: string };

// biome-ignore lint/suspicious/noControlCharactersInRegex: curl makes header names bold, and links their values
const TERMINAL_STYLE = /\x1b(?:\[[\d;?]*[a-zA-Z]|\][^\x07\x1b]*(?:\x07|\x1b\\))/g;
const CODE_FENCE = /^```\w*\n|\n```$/g;

/** Undoes what terminals, editors and chat apps do to text on its way to the clipboard. */
const tidy = (pasted: string): string =>
  pasted
    .split(/\r+\n?|\n/)
    .map((line) => line.trimEnd())
    .join("\n")
    .replaceAll("\u00a0", " ")
    .replace(TERMINAL_STYLE, "")
    .replaceAll("\ufeff", "")
    .trim()
    .replace(CODE_FENCE, "");

/** A panel may quote a status line, and a prompt may look like a header, so the order matters. */
const readText = (text: string): Reply | undefined =>
  readPanel(text) ?? readPowerShell(text) ?? readTerminal(text) ?? readHeaderList(text) ?? readConsole(text);

function recognise(text: string): Paste {
  const exchanges = readHar(parseJson(text));
  if (exchanges) return { is: "archive", exchanges };
  const reply = startsAsJson(text) ? readFirefoxJson(text) : readText(text);
  if (reply) return { is: "reply", reply };

  const bare = { body: withoutPrompt(text) };
  const thrown = !startsAsJson(text) && !text.startsWith("<") && readException(bare.body);
  return thrown ? { is: "exception", thrown, reply: bare } : { is: "reply", reply: bare };
}

/** Reads a reply as people have it: from a terminal, from a browser's tools, or as a body or an exception alone. */
export function readPaste(pasted: string): Paste {
  try {
    return recognise(tidy(pasted));
  } catch (error) {
    if (error instanceof PasteError) return { is: "mistake", mistake: error.message };
    throw error;
  }
}
