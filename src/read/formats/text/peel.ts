import { findDecisiveKind, findSuggestedKind } from "../../classify/codes.js";
import { type Finding, merge } from "../../finding.js";
import { MAX_DEPTH } from "../../limits.js";
import { asFailingStatus, oneOf } from "../../values.js";
import { findDataStart } from "./embeddedData.js";
import { ANY_WRAPPER, WRAPPERS } from "./wrappers.js";

/** A wrapper further in than this is being quoted. */
const MAX_LEAD = 400;
const LABEL_END = /[:.]\s+|:(?=[A-Z])|\n|\s-\s/g;

/** A traceback's error is the first line after its last frame that is not indented code. */
const RAISED = /^(?: {0,20}\| )?(?=[A-Za-z_][\w.]{0,200}(?::|$))/m;

interface Layer {
  start: number;
  end: number;
  evidence?: Finding;
}

interface Peeled {
  /** The words that came before the first wrapper, which are the thrower's own. */
  lead: string;
  /** What the wrappers said. */
  evidence: Finding;
  text: string;
}

function toEvidence(groups: Record<string, string | undefined> = {}): Finding {
  const { status, code, className, reference, retries } = groups;
  return {
    reference,
    status: asFailingStatus(status ?? code),
    codes: code && !asFailingStatus(code) ? [code] : undefined,
    earlierRequest: Number(retries) > 0 ? "sent" : undefined,
    ...(className && readClassName(className.slice(className.lastIndexOf(".") + 1))),
  };
}

/** A class's name is read like a code, but it is never shown, and any code of the error inside outranks it. */
function readClassName(name: string): Finding {
  const kind = findDecisiveKind([name]);
  const isFinal = oneOf(["restricted", "too_large", "out_of_credit"], kind);
  return isFinal ? { worded: kind } : { hinted: kind ?? findSuggestedKind([name]) };
}

function findTraceback(text: string, head: string): Layer | undefined {
  const start = head.indexOf("Traceback (most recent call last)");
  if (start < 0) return;
  const lastFrame = text.lastIndexOf('  File "');
  const raised = lastFrame < 0 ? null : RAISED.exec(text.slice(lastFrame));
  return raised ? { start, end: lastFrame + raised.index + raised[0].length } : undefined;
}

function matchAt(pattern: RegExp, text: string, start: number): RegExpExecArray | null {
  pattern.lastIndex = start;
  return pattern.exec(text);
}

function findWrapperAt(text: string, start: number): Layer | undefined {
  if (!ANY_WRAPPER.some((pattern) => matchAt(pattern, text, start))) return;
  for (const [pattern, implied] of WRAPPERS) {
    const match = matchAt(pattern, text, start);
    if (match) return { start, end: pattern.lastIndex, evidence: merge(toEvidence(match.groups), implied) };
  }
}

/** Whether a text is in a format of its own, and so is not to be taken apart. */
type IsCore = (text: string) => unknown;

/** The outermost wrapper: at the start, or after a label such as "Export failed:". */
function findLayer(text: string, isCore: IsCore): Layer | undefined {
  const first = findWrapperAt(text, 0);
  if (first) return first;
  // What is inside data is read when that has been parsed.
  const dataStart = findDataStart(text);
  const head = text.slice(0, dataStart < 0 ? MAX_LEAD : Math.min(dataStart, MAX_LEAD));
  const traceback = findTraceback(text, head);
  if (traceback) return traceback;
  let start = 0;
  while (matchAt(LABEL_END, head, start)) {
    start = LABEL_END.lastIndex;
    const layer = findWrapperAt(text, start);
    if (layer) return isCore(text) ? undefined : layer;
  }
}

/** The outer status is the one that the caller got, but the inner hint says more than a wrapper's class. */
export const addInner = ({ hinted, ...outer }: Finding, inner?: Finding): Finding =>
  merge(outer, inner, { hinted });

/** Takes prefixes, class names and tracebacks off a text, down to the error inside or to a known format. */
export function peel(source: string, isCore: IsCore): Peeled {
  const peeled: Peeled = { lead: "", evidence: {}, text: source };
  for (let depth = 0; depth < MAX_DEPTH; depth++) {
    const layer = findLayer(peeled.text, isCore);
    if (!layer) break;
    peeled.lead += peeled.text.slice(0, layer.start);
    peeled.evidence = addInner(peeled.evidence, layer.evidence);
    peeled.text = peeled.text
      .slice(layer.end)
      .trim()
      .replace(/^'([^']*)'$|^"([^"]*)"$/, "$1$2");
  }
  return peeled;
}
