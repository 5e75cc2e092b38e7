import { withoutPrompt } from "./prompt.js";
import type { Reply } from "./reply.js";

/** Windows PowerShell also knows Invoke-WebRequest as curl, and puts a space before the colon. */
const FAILURE = /^(?:Invoke-(?:WebRequest|RestMethod) ?|(?:curl|iwr|irm) ):(?!\S)/m;
const POSITION = /^At .*:\d+ char:\d+$/m;
const STATUS = /(?:returned an error: \(|does not indicate success: )([2-5]\d\d)/;

/** Reads the error of PowerShell's own clients. It shows the body if there is one, and otherwise the status. */
export function readPowerShell(text: string): Reply | undefined {
  const failure = FAILURE.exec(text);
  if (!failure) return;
  const [message = ""] = text.slice(failure.index + failure[0].length).split(POSITION, 1);
  const method = /\s-Method +["']?(GET|POST|PUT|PATCH|DELETE)\b/i.exec(text)?.[1]?.toUpperCase();
  const status = Number(STATUS.exec(message)?.[1]);
  return status ? { method, status } : { method, body: withoutPrompt(message.trim()) };
}
