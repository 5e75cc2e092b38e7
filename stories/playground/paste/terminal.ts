import { methodIn, readHttp, startsReply } from "./http.js";
import { withoutPrompt } from "./prompt.js";
import { PasteError, type Reply } from "./reply.js";

const COMMAND = /^(|.{0,200}?[$%#❯✗)] +|.{0,200}?> *|➜ .{0,200}? )curl(?:\.exe)? +(?=\S)/;
const FAILURE = /curl: \((\d+)\) .*/;

/** What curl writes to the same screen as the reply. */
const NOISE = [
  /^ *% Total +% Received.*\n.*Dload.*/gm,
  /^ *(?:[\d.]+[kMG]? +){8}(?:[-\d]+:[-\d]{2}:[-\d]{2} +){3}[\d.]+[kMG]?/gm,
  /^\d\d:\d\d:\d\d\.\d{6} (?:\[\w+-\w+\] )?(?=[<>*{}])/gm,
  /[{}] \[\d+ bytes data\]\n?/g,
  /\* (?:Connection #\d+ to host|[Cc]losing connection|shutting down connection).*\n?/g,
  /curl: \(\d+\) .*\n?/g,
];

function methodOf(command: string): string | undefined {
  const named = /\s(?:-[a-zA-Z]*X ?|--request[ =])["']?([A-Za-z]+)/.exec(command)?.[1];
  if (named) return named.toUpperCase();
  if (/\s(?:-G|--get)\b/.test(command)) return "GET";
  if (/\s(?:-T|--upload-file)\b/.test(command)) return "PUT";
  return /\s(?:-[isSvLk]*[dF]|--data|--json|--form)/.test(command) ? "POST" : "GET";
}

/** How many lines a command takes, when it goes on after a backslash or inside quotes. */
function lengthOfCommand(lines: string[]): number {
  let isQuoted = false;
  const last = lines.findIndex((line) => {
    if (line.split("'").length % 2 === 0) isQuoted = !isQuoted;
    return !isQuoted && !/[\\`^]\s*$/.test(line);
  });
  return last < 0 ? 1 : last + 1;
}

/** Turns the output of `curl -v` into that of `curl -i`. With both flags, each header comes twice. */
function withoutVerbosity(lines: string[]): string[] {
  const isReceived = (line: string) => /^\s*<(?: |$)/.test(line);
  const lastStatus = lines.findLastIndex((line) => /^\s*< HTTP\//.test(line));
  const afterHead = lines.findIndex((line, index) => index > lastStatus && line.trim() === "<");
  const end = afterHead < 0 ? lines.findLastIndex(isReceived) + 1 : afterHead;
  const head = lines.slice(0, end).filter(isReceived);
  const body = lines.slice(end).filter((line) => !/^\s*(?:\* |<\s*$)/.test(line));
  return [...head.map((line) => line.trim().slice(2)), "", ...body];
}

/** Reads what a terminal shows: a reply with its head, or a curl command and whatever it printed. */
export function readTerminal(text: string): Reply | undefined {
  const lines = NOISE.reduce((rest, noise) => rest.replace(noise, ""), text).split("\n");
  const verboseAt = lines.findIndex((line) => /^\s*< HTTP\/\d/.test(line));
  const replyAt = verboseAt < 0 ? lines.findIndex(startsReply) : verboseAt;
  const before = replyAt < 0 ? lines : lines.slice(0, replyAt);
  const commandAt = before.findIndex((line) => COMMAND.test(line));
  if (replyAt < 0 && FAILURE.test(text) && !/curl: \(22\)/.test(text))
    throw new PasteError(
      `curl ended with its error ${FAILURE.exec(text)?.[1]}, and shows no reply. Paste the exception that your app gets instead.`,
    );
  if (replyAt < 0 && commandAt < 0) return;

  const opening = COMMAND.exec(lines[commandAt] ?? "")?.[1]?.trim();
  const outputAt = commandAt < 0 ? 0 : commandAt + lengthOfCommand(before.slice(commandAt));
  const output = lines.slice(replyAt < 0 ? outputAt : replyAt);
  if (opening && output.some((line) => line.includes(`${opening} curl `)))
    throw new PasteError("This holds more than one curl command. Paste only the one that failed.");

  const sent = lines.map(methodIn).find(Boolean);
  const method = sent ?? (commandAt < 0 ? undefined : methodOf(lines.slice(commandAt, outputAt).join(" ")));
  if (replyAt < 0) {
    const body = withoutPrompt(output.join("\n").trim(), opening);
    if (!body)
      throw new PasteError("This is a request, with no reply. Run it with -i, and paste what it prints.");
    return { method, body };
  }

  const reply = readHttp(verboseAt < 0 ? output : withoutVerbosity(output));
  // A compressed body is printed at another length than it was sent.
  const { "content-length": stated, ...headers } = reply.headers ?? {};
  const length = stated && !headers["content-encoding"] ? Number(stated) : undefined;
  const body = withoutPrompt(reply.body ?? "", opening, length);
  // With -I or -f, curl prints no body even where there is one, and a browser copies the head alone.
  const hasBody = stated ? stated !== "0" : !!(headers["transfer-encoding"] ?? headers["content-type"]);
  return { ...reply, method, body: !body && hasBody ? undefined : body };
}
