"use client";

import { type ReactElement, type ReactNode, useState } from "react";
import { useCard } from "../card/context.js";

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
  return (
    <details data-part="fold" onToggle={() => setShown(shown || PAGE)}>
      <summary>{t("showMore", { count: items.length })}</summary>
      <ul>{items.slice(0, shown).map(row)}</ul>
      {left > 0 && (
        <button
          type="button"
          data-part="link"
          onClick={({ currentTarget }) => {
            // This button is about to go, and focus must not go with it.
            if (left <= PAGE)
              currentTarget.parentElement?.querySelector("summary")?.focus({ preventScroll: true });
            setShown(shown + PAGE);
          }}
        >
          {t("showMore", { count: Math.min(left, PAGE) })}
        </button>
      )}
    </details>
  );
}
