/** Unlike a log line's `[ERROR]` or a prompt's `[me@host ~]$`. */
export const startsAsJson = (text: string): boolean => /^\s*(?:\{|\[\s*(?:[{["\]]|$))/.test(text);

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export const isBrokenJson = (text = ""): boolean => startsAsJson(text) && parseJson(text) === undefined;

/** The whole object or array that the text begins with, if it begins with one. */
export function leadingJson(text: string): string | undefined {
  if (!startsAsJson(text)) return;
  let depth = 0;
  let inString = false;
  for (let index = 0; index < text.length; index++) {
    const character = text[index];
    if (character === "\\") index++;
    else if (character === '"') inString = !inString;
    else if (inString) continue;
    else if (character === "{" || character === "[") depth++;
    else if ((character === "}" || character === "]") && --depth === 0) {
      const value = text.slice(0, index + 1);
      return parseJson(value) === undefined ? undefined : value;
    }
  }
}
