import { findStack } from "../../../problem/redact.js";
import { withoutInvisible } from "../../../problem/redactPatterns.js";
import { findReasons } from "../../classify/findReasons.js";
import { isUseful } from "../../clean/isUseful.js";
import { type Finding, merge } from "../../finding.js";
import { MAX_ERROR_BYTES, MAX_TEXT } from "../../limits.js";
import type { Scope } from "../../scope.js";
import { asTyped } from "../../typography.js";
import { asFailingStatus, matches } from "../../values.js";
import type { TextFormat } from "../format.js";
import { findDataStart, readEmbeddedData } from "./embeddedData.js";
import { frontMatter } from "./frontMatter.js";
import { isMereLabel } from "./isMereLabel.js";
import { addInner, peel } from "./peel.js";
import { googleApiRepr, grpcRepr, pydantic, urllib3 } from "./python.js";
import { readSentence } from "./sentence.js";
import { aiSdkToolInput, mcpArguments } from "./toolInput.js";
import { fastify, graphqlVariable, slackPointer } from "./validators.js";

const TEXT_FORMATS: TextFormat[] = [
  frontMatter,
  aiSdkToolInput,
  mcpArguments,
  fastify,
  slackPointer,
  graphqlVariable,
  pydantic,
  urllib3,
  googleApiRepr,
  grpcRepr,
];

function matchFormat(text: string): [TextFormat, RegExpExecArray] | undefined {
  for (const format of TEXT_FORMATS) {
    const match = format.pattern.exec(text);
    // What is inside data is read when that has been parsed.
    if (match && findDataStart(text.slice(0, match.index + 1)) < 0) return [format, match];
  }
}

/** `lead` is the words that came before the error itself. */
function readCore(text: string, scope: Scope): { lead: string; finding: Finding } {
  const known = matchFormat(text);
  if (!known) return readEmbeddedData(text, scope) ?? { lead: "", finding: readSentence(text, scope) };
  const [format, match] = known;
  return { lead: text.slice(0, match.index), finding: format.read(match.slice(1), scope) };
}

/** Whether an unusual member has the reason, which is taken from there when the finding is weighed. */
const holdsReason = ({ envelope }: Finding): boolean => findReasons(envelope).length > 0;

/** Adds the words that came before the error itself, where they say something that it does not. */
function withLead(finding: Finding, lead: string, scope: Scope): Finding {
  const said = readSentence(lead.trimEnd().replace(/[:=-]$/, ""), scope);
  const isExplained = (finding.detail && isUseful(finding.detail)) || finding.errors?.length;
  const isLabel = isMereLabel(lead);
  if (isLabel && (isExplained || holdsReason(finding))) return merge(finding, { status: said.status });

  const isOwnReply = !!asFailingStatus(scope.status);
  const joint = matches(/[.!]$/, said.detail) ? " " : ": ";
  const detail = [said.detail, isExplained && finding.detail].filter(Boolean).join(joint);
  // A refusal that a longer story quotes says nothing of the rest of that story.
  const outcome = isLabel || isOwnReply ? undefined : "unknown";
  return merge({ detail: detail || undefined, outcome, unvetted: !isOwnReply || undefined }, finding, said);
}

/** Only a whole body, such as a stored Problem with many steps, has reason to be longer than the limit. */
const prepare = (text: string): string =>
  (/^\s*[{[]/.test(text) ? text : withoutInvisible(text.slice(0, MAX_ERROR_BYTES))).trim();

const hasStack = (text = ""): boolean => findStack(text.slice(0, MAX_TEXT)) >= 0;

function readWrapped(whole: string, outer: Scope): Finding {
  const { lead, evidence, text } = peel(whole, matchFormat);
  const scope = outer.under(evidence.status ?? outer.status);
  const core = readCore(text, scope);

  // Between a status and its body there is only a reason phrase or a model's name.
  const hasLead = core.lead && !(evidence.status && (core.finding.detail || holdsReason(core.finding)));
  const inner = hasLead ? withLead(core.finding, core.lead, scope) : core.finding;
  if (text === whole) return inner;

  const finding = addInner(evidence, inner);
  // An exception with its stack is a dump, unless it quotes an API's answer.
  if (!evidence.status && hasStack(finding.detail)) finding.detail = undefined;
  return lead ? withLead(finding, lead, outer) : finding;
}

/** Inside data a curly quote is part of a string, which a straight one would end. */
function asTypedUpToData(text: string): string {
  const typed = asTyped(text);
  const start = typed === text ? -1 : findDataStart(text);
  return start < 0 ? typed : typed.slice(0, start) + text.slice(start);
}

/** Reads text: a sentence for the caller, which may be wrapped, and may hold a whole body. */
export function readText(source: string, scope: Scope): Finding {
  const text = prepare(source);
  const typed = asTypedUpToData(text);
  const finding = readWrapped(typed, scope);
  // The message is shown as its author set it.
  if (typed !== text && finding.detail) {
    const start = typed.indexOf(finding.detail);
    if (start >= 0) finding.detail = text.slice(start, start + finding.detail.length);
  }
  return finding;
}
