import { findProblem, type Problem, toProblem } from "problem-ui/core";
import { type Advice, advise } from "./advise.js";
import type { Exchange } from "./paste/har.js";
import { isBrokenJson } from "./paste/json.js";
import { readPaste } from "./paste/readPaste.js";
import type { Reply } from "./paste/reply.js";

/** The playground's form, as it was typed. What the paste itself says comes first. */
export interface Input {
  text: string;
  method: string;
  status: string;
  /** Which of a HAR's requests to read. By default it is the first that failed. */
  request?: number;
}

type Verdict =
  /** The paste cannot be read, or does not show whether the call failed. */
  | { verdict: "unclear" | "success"; summary: string }
  /** An exception has no `advice`, which is about an API's reply. */
  | { verdict: "failure"; summary: string; problem: Problem; advice?: Advice[] };

export type Inspection = Verdict & {
  /** What the paste says for itself, so that the form need not ask. */
  pasted?: Pick<Reply, "method" | "status">;
  archive?: { labels: string[]; chosen: number };
};

const unclear = (summary: string): Verdict => ({ verdict: "unclear", summary });
const kindOf = ({ kind }: Problem): string => `a failure of the kind “${kind}”`;

/** With no status, only the body can say that something failed. */
const problemIn = ({
  status = 200,
  headers = {},
  body = "",
  method,
  redirectedTo,
}: Reply): Problem | undefined =>
  findProblem({ status, headers, body, redirected: !!redirectedTo, url: redirectedTo }, { method });

/** That the readers find no problem proves a success only if the paste shows enough. */
function withoutProblem({ status, body }: Reply): Verdict {
  if (status && status >= 300 && status !== 304)
    return unclear(`${status} is a redirect. Paste the reply that it leads to, as curl -iL does.`);
  if (isBrokenJson(body)) return unclear("This is not valid JSON. Check that the paste is whole.");
  if (!status && body === "")
    return unclear("Paste a reply or an exception, or enter a status for a reply with no body.");
  if (!status) {
    return unclear(
      "The status is missing, and nothing here says that the call failed. Enter it, or put “Error: ” before an exception’s message.",
    );
  }
  if (body === undefined)
    return unclear(
      `The body is missing, and a ${status} can still hold an error. Add the body after an empty line.`,
    );
  return { verdict: "success", summary: "This is a success, so there is no card." };
}

function judgeThrown(thrown: unknown, method: string | undefined, lead: string): Verdict {
  const problem = toProblem(thrown, { method });
  return { verdict: "failure", summary: `${lead} is ${kindOf(problem)}.`, problem };
}

function judgeReply(reply: Reply): Verdict {
  if (reply.status === 0)
    return judgeThrown(
      new TypeError("Failed to fetch"),
      reply.method,
      "This request got no reply, so fetch throws. That",
    );
  const problem = problemIn(reply);
  if (!problem) return withoutProblem(reply);

  const missing = (["status", "headers", "body"] as const).filter((part) => reply[part] === undefined);
  const caveat =
    missing.length > 0
      ? ` The paste shows no ${new Intl.ListFormat("en", { type: "disjunction" }).format(missing)}, so your app’s card may say more.`
      : "";
  return {
    verdict: "failure",
    summary: `This is ${kindOf(problem)}.${caveat}`,
    problem,
    advice: advise(problem, reply),
  };
}

function inspectArchive(exchanges: Exchange[], request: number | undefined): Inspection {
  const firstFailed = () => exchanges.findIndex(({ reply }) => reply.status === 0 || problemIn(reply));
  const chosen = request !== undefined && request < exchanges.length ? request : Math.max(firstFailed(), 0);
  const { reply } = exchanges[chosen] as Exchange;
  return {
    ...judgeReply(reply),
    pasted: reply,
    archive: { labels: exchanges.map(({ label }) => label), chosen },
  };
}

/** Reads what was pasted, as an app would read the reply. */
export function inspect({ text, method, status, request }: Input): Inspection {
  const paste = readPaste(text);
  if (paste.is === "mistake") return unclear(paste.mistake);
  if (paste.is === "archive") return inspectArchive(paste.exchanges, request);
  if (paste.is === "exception" && !status.trim())
    return judgeThrown(paste.thrown, method, "Read from its text alone, this exception");

  const pasted = paste.reply;
  const typed = Number(/^\s*([2-5]\d\d)(?:\s|$)/.exec(status)?.[1]) || undefined;
  if (!pasted.status && !typed && status.trim())
    return { ...unclear("The status must be a number from 200 to 599."), pasted };
  const verdict = judgeReply({ ...pasted, method: pasted.method ?? method, status: pasted.status ?? typed });
  const doubt = paste.is === "exception" ? " If this is an exception and not a body, clear the status." : "";
  return { ...verdict, summary: verdict.summary + doubt, pasted };
}
