import type { Problem } from "./problem.js";
import { showable } from "./showable.js";
import { rejectedFields } from "./text/fieldWording.js";
import { type Language, translatorFor } from "./text/language.js";
import { splitPointer } from "./text/names.js";
import { sentences } from "./text/plainText.js";

/**
 * The card's message for each value that was turned down, under a name such as `items.0.quantity`. An error
 * that names no field is left to the card.
 */
export function fieldErrors(
  problem: Problem | null | undefined,
  language: Language = {},
): Record<string, string> {
  const fields = problem ? rejectedFields(showable(problem), translatorFor(language)) : [];
  return Object.fromEntries(
    fields
      .filter(([pointer]) => pointer)
      .map(([pointer, messages]) => [
        splitPointer(pointer).join("."),
        messages.length > 1 ? sentences(messages) : messages.join(),
      ]),
  );
}
