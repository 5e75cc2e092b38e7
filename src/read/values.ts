/** An object whose members are not known yet. */
export type Fields = Record<string, unknown>;

export const isObject = (value: unknown): value is Fields => typeof value === "object" && value !== null;

export const isRecord = (value: unknown): value is Fields => isObject(value) && !Array.isArray(value);

export const isError = (value: unknown): value is Error & Fields =>
  isObject(value) && (value instanceof Error || Object.prototype.toString.call(value) === "[object Error]");

export const asRecord = (value: unknown): Fields => (isRecord(value) ? value : {});

export const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export const asText = (value: unknown): string | undefined =>
  typeof value === "string" && value ? value : undefined;

/** IDs and codes arrive as text or as numbers. */
export const asId = (value: unknown): string | undefined =>
  typeof value === "number" ? String(value) : asText(value);

export const matches = (pattern: RegExp, value: unknown): boolean =>
  typeof value === "string" && pattern.test(value);

export const oneOf = <T>(allowed: readonly T[], value: unknown): T | undefined =>
  allowed.includes(value as T) ? (value as T) : undefined;

/** A boolean, also when it was sent as text. */
export function asFlag(value: unknown): boolean | undefined {
  if (value === true || value === "true") return true;
  if (value === false || value === "false") return false;
}

const STATUS_LINE = /^(?:HTTP\S* )?(\d{3})(?: |$)/;

/** An HTTP status from a number, a numeric string or a status line. */
export function asStatus(value: unknown): number | undefined {
  const status = typeof value === "string" ? Number(STATUS_LINE.exec(value)?.[1]) : value;
  if (typeof status !== "number" || !Number.isInteger(status)) return;
  return status >= 100 && status < 600 ? status : undefined;
}

export function asFailingStatus(value: unknown): number | undefined {
  const status = asStatus(value);
  return status && status >= 400 ? status : undefined;
}

/** Remembers answers for short texts, such as member names and codes, which repeat endlessly. */
export function memoize<T>(compute: (text: string) => T): (text: string) => T {
  const known = new Map<string, T>();
  return (text) => {
    let answer = known.get(text);
    if (answer === undefined) {
      answer = compute(text);
      if (known.size > 2000) known.clear();
      if (text.length < 200) known.set(text, answer);
    }
    return answer;
  };
}

/** Turns a table whose rows each list some names, parted by spaces, into the entries for each name. */
export function indexByName<T>(table: [names: string, entry: T][]): Map<string, T[]> {
  const index = new Map<string, T[]>();
  for (const [names, entry] of table) {
    for (const name of names.split(" ")) index.set(name, [...(index.get(name) ?? []), entry]);
  }
  return index;
}

/** One spelling for `retry_after`, `retryAfter` and `Retry-After`. */
export const fold = memoize((name) => name.toLowerCase().replace(/[-_. ]/g, ""));

/** An object's members under their folded names, without the null ones. */
export function foldMembers(value: unknown): Fields {
  const fields: Fields = {};
  if (!isRecord(value)) return fields;
  for (const name in value) {
    const member = value[name];
    if (member != null) fields[fold(name)] = member;
  }
  return fields;
}

/** The value at a path such as `config.signal.reason`. */
export const dig = (root: unknown, path: string): unknown =>
  path.split(".").reduce((value, key) => (isObject(value) ? value[key] : undefined), root);

/** Whether an `error` member holds an error. Successes put null, 0, "none" or an empty list there. */
export function isErrorValue(value: unknown): boolean {
  if (typeof value === "string") return !/^(?:ok|none|null|false|success|0|)$/i.test(value);
  if (!isObject(value)) return value === true || (Number.isInteger(value) && value !== 0);
  if (Array.isArray(value)) return value.length > 0;
  if (isError(value)) return true;
  const isFilled = (member: unknown) => member && (!Array.isArray(member) || member.length > 0);
  return value.code !== 0 && value.code !== "ok" && Object.values(value).some(isFilled);
}

/** The result of `read`, or nothing when the input fights back with a throwing getter or proxy. */
export function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
