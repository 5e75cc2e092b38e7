import { isProblem } from "../../problem/isProblem.js";
import type { ReadContext } from "../context.js";
import { declaredEffect } from "../context.js";
import { findStoppedTask } from "../formats/a2a.js";
import { countsWork, findRows, mayHoldRows } from "../formats/batch/findRows.js";
import { findUserErrors, hasUserErrors } from "../formats/graphql.js";
import { MCP_META_KEY } from "../formats/mcp.js";
import { carriesProblem } from "../formats/storedProblem.js";
import { isFailedToolMessage } from "../formats/toolMessage.js";
import {
  asFailingStatus,
  asFlag,
  asList,
  asRecord,
  type Fields,
  fold,
  foldMembers,
  isErrorValue,
  isObject,
  isRecord,
  matches,
} from "../values.js";
import { hasRole } from "../vocabulary.js";
import { isAnswer, isBare, isExplained, isRecordOfItsOwn, saysWhy } from "./isAnswer.js";

interface Sign {
  /** The members that can show it, by folded name. A success is usually cleared by its names alone. */
  members: string;
  holds(value: unknown, body: Fields, context?: ReadContext): unknown;
}

const isRpcCode = (code: unknown): boolean => Number(code) <= -32000 && Number(code) >= -32768;

/** The reasons for calling a value a failure, though it arrived as a success. */
const SIGNS = {
  /** `{ error: "No such order" }`. A number there may be a count or a margin, unless a message comes with it. */
  errorMember: {
    members: "error errorcode errcode errormessage errormessages fault",
    holds: (value, body) =>
      isErrorValue(value) &&
      (typeof value !== "number" || hasRole(foldMembers({ ...body, error: null }), "text")) &&
      isAnswer(foldMembers(body)),
  },

  /** `{ errors: […] }`. Beside other members, such a list is a report that the caller asked for. */
  onlyErrors: {
    members: "errors",
    holds: (value, body) =>
      (isObject(value) || typeof value === "string") &&
      isErrorValue(value) &&
      isBare(foldMembers(body)) &&
      isAnswer(foldMembers(body)),
  },

  /** `{ responseCode: 2400, errors: [{ code: 2400 }] }`: the reply's own code is that of its error. */
  codeOfAnError: {
    members: "responsecode resultcode returncode",
    holds(code, body) {
      const fields = foldMembers(body);
      return (
        code && asList(fields.errors).some((error) => foldMembers(error).code === code) && isAnswer(fields)
      );
    },
  },

  /** `{ ok: false }`. A write that was turned down may name its record, but has no state or history to report. */
  successDenied: {
    members: "ok success successful",
    holds(value, body) {
      if (asFlag(value) !== false) return false;
      const { id, ...fields } = foldMembers(body);
      if (hasRole(fields, "history") || hasRole(fields, "identity")) return false;
      return saysWhy(fields) ? !(id && fields.status) : !id && isBare(fields);
    },
  },

  /** `{ status: "error", message }`, and `{ status: false, message }`. */
  failingWord: {
    members: "status",
    holds: (value, body) =>
      (value === false ? isBare(foldMembers(body)) : matches(/^(?:error|fail(?:ed|ure)?)$/i, value)) &&
      isExplained(foldMembers(body)),
  },

  /** `{ status: 404, message }`, or a JSON-RPC error without its envelope. */
  failingCode: {
    members: "status statuscode code",
    holds: (value, body) =>
      !isObject(value) && (asFailingStatus(value) || isRpcCode(body.code)) && isExplained(foldMembers(body)),
  },

  /** An event of a model's stream, or of AG-UI. */
  errorEvent: {
    members: "type",
    holds: (value, body) =>
      value === "error" ? isExplained(foldMembers(body)) : matches(/^(?:RUN_ERROR|response\.failed)$/, value),
  },

  /** The result of a tool that a model's provider ran. */
  providerToolError: {
    members: "content",
    holds: (value) => matches(/_tool_(?:result_)?error$/, asRecord(value).type),
  },

  blockedPrompt: { members: "promptfeedback", holds: (value) => foldMembers(value).blockreason },

  mcpError: {
    members: "iserror",
    holds: (value, body) => asFlag(value) && !isRecordOfItsOwn(foldMembers(body)),
  },

  mcpInputRequired: { members: "resulttype", holds: (value) => value === "input_required" },

  mcpProblem: { members: "meta", holds: (value) => isProblem(asRecord(value)[MCP_META_KEY]) },

  failedRpcResult: {
    members: "result",
    holds: (value, { jsonrpc }): unknown => jsonrpc && isRecord(value) && !value.jsonrpc && findSign(value),
  },

  stoppedTask: {
    members: "status task statusupdate",
    holds: (value, body) => isRecord(value) && findStoppedTask(foldMembers(body)),
  },

  failedToolMessage: {
    members: "toolcallid tooluseid",
    holds: (_value, body) => isFailedToolMessage(foldMembers(body)),
  },

  blankDocument: {
    members: "type",
    holds: (value, { status }) => value === "about:blank" && asFailingStatus(status),
  },

  carriedProblem: { members: "recovery problem", holds: (_value, body) => carriesProblem(body) },

  crashedLambda: { members: "functionerror", holds: (value) => matches(/^(?:Unh|H)andled$/, value) },

  refusedMutation: { members: "data", holds: hasUserErrors },

  /** `{ updated: 3, failures: […] }` in answer to a write. For a read it is a report. */
  failuresBesideCounts: {
    members: "failures errors",
    holds: (_value, body, context) =>
      (declaredEffect(context) ?? "read") !== "read" &&
      countsWork(foldMembers(body)) &&
      isAnswer(foldMembers(body)),
  },
} satisfies Record<string, Sign>;

/** Besides the table: a batch in which a row failed, and a mutation's refusal without its `data` wrapper. */
export type SignName = keyof typeof SIGNS | "failedRow" | "refusedBareMutation";

const SIGNS_BY_MEMBER = new Map<string, [SignName, Sign][]>();
for (const entry of Object.entries(SIGNS) as [SignName, Sign][]) {
  for (const member of entry[1].members.split(" ")) {
    SIGNS_BY_MEMBER.set(member, [...(SIGNS_BY_MEMBER.get(member) ?? []), entry]);
  }
}

/** Why a value that arrived as a success says that the call, or a part of it, failed. */
export function findSign(body: unknown, context?: ReadContext, status?: number): SignName | undefined {
  if (!isObject(body)) return;
  if (Array.isArray(body)) return findRows(body, context, status) && "failedRow";
  let hasRows = false;
  for (const key in body) {
    const member = fold(key);
    const value = body[key];
    const found = SIGNS_BY_MEMBER.get(member)?.find(([, sign]) => sign.holds(value, body, context));
    if (found) return found[0];
    if (!isObject(value)) continue;
    if (findUserErrors(value) && !("id" in body)) return "refusedBareMutation";
    hasRows ||= mayHoldRows(member, value);
  }
  const lists = hasRows ? findRows(foldMembers(body), context, status) : undefined;
  return lists?.some(({ role }) => role !== "done") ? "failedRow" : undefined;
}
