"use client";

import { type ReactElement, type ReactNode, useEffect, useRef, useState } from "react";
import { useCard } from "../card/context.js";
import { focusWithoutTabStop } from "../card/focus.js";

const PAGE = 100;

interface FoldProps<T> {
  items: T[];
  row: (item: T) => ReactNode;
}

/** The rest of a long list. A very long one is drawn a page at a time, and only once it is opened. */
export function Fold<T>({ items, row }: FoldProps<T>): ReactElement {
  const { t } = useCard();
  const [shown, setShown] = useState(items.length > PAGE ? 0 : PAGE);
  const left = items.length - shown;
  const list = useRef<HTMLUListElement>(null);

  // The button moves a page down or goes, so focus goes to the first new row, which takes its place.
  useEffect(() => {
    const firstNew = shown > PAGE && list.current?.children[shown - PAGE];
    if (firstNew) focusWithoutTabStop(firstNew as HTMLElement);
  }, [shown]);

  return (
    <details data-part="fold" onToggle={() => setShown(shown || PAGE)}>
      <summary>{t("showMore", { count: items.length })}</summary>
      <ul ref={list}>{items.slice(0, shown).map(row)}</ul>
      {left > 0 && (
        <button type="button" data-part="link" onClick={() => setShown(shown + PAGE)}>
          {t("showMore", { count: Math.min(left, PAGE) })}
        </button>
      )}
    </details>
  );
}
