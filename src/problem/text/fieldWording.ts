import { isFixed } from "../outcome.js";
import type { FieldError, Problem } from "../problem.js";
import { fieldName } from "./names.js";
import type { Translator } from "./translator.js";
import { asSentence } from "./wording.js";

/** Your own name for the field at a JSON Pointer, and the `id` of its input to link to. */
export type DescribeField = (pointer: string) => { label?: string; id?: string } | undefined;

export const fieldLabel = (pointer: string, describeField?: DescribeField): string =>
  (pointer && describeField?.(pointer)?.label) || fieldName(pointer);

function fieldErrorText({ detail, expected, allowed }: FieldError, t: Translator): string {
  const value = allowed?.length ? t.list(allowed, "disjunction") : !detail && expected;
  if (!value) return detail ?? t("field.unexplained");
  return `${detail ? `${asSentence(detail)} ` : ""}${t("field.expected", { value })}`;
}

/** A JSON Pointer and what is wrong with the value there. The empty pointer is the whole input. */
export type RejectedField = [pointer: string, messages: string[]];

/** The values that still need a change, each listed once. */
export function rejectedFields(problem: Problem, t: Translator): RejectedField[] {
  if (!problem.errors || isFixed(problem)) return [];
  const messages = new Map<string, Set<string>>();
  for (const error of problem.errors) {
    const pointer = error.pointer ?? "";
    messages.set(pointer, (messages.get(pointer) ?? new Set<string>()).add(fieldErrorText(error, t)));
  }
  return [...messages].map(([pointer, texts]) => [pointer, [...texts]]);
}
