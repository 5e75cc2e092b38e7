import { isSecretName } from "../../problem/isSecretName.js";
import { isUseful } from "../clean/isUseful.js";
import { MAX_DEPTH, MAX_ITEMS } from "../limits.js";
import { says } from "../typography.js";
import { foldMembers, isError, isObject } from "../values.js";
import { ECHO, isDebugOutput } from "../vocabulary.js";

const MAX_REASONS = 5;

/** Names that say that a text is about the failure. */
const ABOUT_FAILURE = /error|fault|fail|problem|message|msg|reason|cause|explanation|^raw$/i;
/** Names that any record may have. They count at the top, or inside a member that is about the failure. */
const WORDY = /text|detail|description|summary|info$/i;
const NOT_FOR_THE_CALLER =
  /debug|stack|trace|exception|internal|inner|developer|sql|query|param|argument|prompt|generation|warning|url/i;

/** Several words, or a script that needs no spaces. */
const SENTENCE = /\S \S|[\u3040-\u9fff]/;

/** The sentences that say why a call failed, from wherever an envelope keeps them, nearest first. */
export function findReasons(envelope: unknown): string[] {
  const reasons: string[] = [];
  const queue = [{ value: envelope, name: "", depth: 0, isAboutFailure: false }];
  for (const { value, name, depth, isAboutFailure } of queue) {
    if (typeof value === "string") {
      const isReason = ABOUT_FAILURE.test(name) || (WORDY.test(name) && (isAboutFailure || depth === 1));
      if (isReason && says(SENTENCE, value) && isUseful(value)) reasons.push(value);
    } else if (isObject(value) && depth < MAX_DEPTH && !isError(value) && !isDebugObject(value)) {
      const inside = { depth: depth + 1, isAboutFailure: isAboutFailure || ABOUT_FAILURE.test(name) };
      for (const key in value) {
        if (queue.length > MAX_ITEMS) break;
        if (ECHO.test(key) || NOT_FOR_THE_CALLER.test(key) || isSecretName(key)) continue;
        // The items of a list go by its name.
        queue.push({ value: value[key], name: Array.isArray(value) ? name : key, ...inside });
      }
    }
  }
  return reasons.slice(0, MAX_REASONS);
}

function isDebugObject(value: object): boolean {
  const fields = foldMembers(value);
  return isDebugOutput(fields) || "stackentries" in fields || "stack" in fields;
}
