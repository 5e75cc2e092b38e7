import { merge } from "../../finding.js";
import { MAX_ITEMS, MAX_TEXT } from "../../limits.js";
import { asFailingStatus } from "../../values.js";
import type { TextFormat } from "../format.js";

/** An indented complaint, which ends where Pydantic starts to quote the input. */
const ISSUE_LINE = /^ {2}(?:Value error, )?(\S.*?) [[(]type=([\w.]+)/;

function toIssues(report: string): object[] {
  const lines = report.split("\n", MAX_ITEMS * 4).map((line) => line.slice(0, MAX_TEXT));
  return lines.flatMap((line, index) => {
    const [, msg, type] = ISSUE_LINE.exec(line) ?? [];
    // A complaint about the whole model has no path above it.
    const path = /^[^\s=]+$/.exec(lines[index - 1] ?? "")?.[0];
    return msg ? { loc: path?.split(".") ?? [], msg, type } : [];
  });
}

/** Pydantic also checks what a tool returns, so only the model's name can show that the tool never ran. */
export const pydantic: TextFormat = {
  pattern: /\b\d{1,9} validation errors? for (\S{1,200})\n(.*)/s,
  read([model = "", report = ""], scope) {
    if (/(?:Output|Response|Result)$/.test(model)) return { kind: "unexpected", outcome: "unknown" };
    const isInput =
      /(?:Arguments|Args|Input|Request|Params)$|^call\[/.test(model) || asFailingStatus(scope.status);
    return merge(
      { kind: "invalid_input", outcome: isInput ? undefined : "unknown" },
      scope.read(toIssues(report)),
    );
  },
};

/** What requests says when nothing answered. It is all reprs, so none of it is shown. */
export const urllib3: TextFormat = {
  pattern: /HTTPS?ConnectionPool\(host=(.{0,2000})/s,
  read([rest = ""]) {
    const status = asFailingStatus(/too many (\d{3}) error responses/.exec(rest)?.[1]);
    if (status) return { status, earlierRequest: "sent" };
    return { kind: /Timeout|timed out/.test(rest) ? "timeout" : "network", outcome: "unknown" };
  },
};

/** The repr of google-api-python-client's HttpError. */
export const googleApiRepr: TextFormat = {
  pattern: /<HttpError (\d{3}) when requesting \S+ returned "(.{0,500}?)"(?:>|\. Details: "(.*))/s,
  read([code, message, details], scope) {
    const status = asFailingStatus(code);
    const inner = scope.under(status);
    return merge({ status, codes: inner.read(details).codes }, inner.read(message));
  },
};

/** The repr of a failed call in grpcio. */
export const grpcRepr: TextFormat = {
  pattern: /<\w+ of RPC that terminated with:\s+status = StatusCode\.(\w+)\s+details = "(.*)"/,
  read: ([code = "", details], scope) => merge({ codes: [code] }, scope.read(details)),
};
