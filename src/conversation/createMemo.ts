export const sameItems = (a: readonly unknown[], b: readonly unknown[]): boolean =>
  a.length === b.length && a.every((item, index) => item === b[index]);

/** Gives the value that it made before for this key, for as long as its sources stay the same. */
export type Memo = <Value>(key: number | string, sources: unknown[], make: () => Value) => Value;

export const noMemo: Memo = (_key, _sources, make) => make();

export function createMemo(): Memo {
  const made = new Map<number | string, { sources: unknown[]; value: unknown }>();
  return <Value>(key: number | string, sources: unknown[], make: () => Value) => {
    const known = made.get(key);
    if (known && sameItems(known.sources, sources)) return known.value as Value;
    const value = make();
    made.set(key, { sources, value });
    return value;
  };
}
