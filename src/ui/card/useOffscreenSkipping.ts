"use client";

import { type ForwardedRef, type RefCallback, useCallback, useImperativeHandle, useRef } from "react";

/** Enough cards to fill a tall window, even when they are folded. */
const ALWAYS_LAID_OUT = 24;

const newest = new Set<HTMLElement>();

/**
 * Marks all but the newest cards as free to skip layout while off screen. The newest keep their true
 * size, because a transcript that scrolls to its end as they arrive would fall short with an estimate.
 */
function admit(card: HTMLElement): void {
  newest.add(card);
  const [oldest] = newest;
  if (!oldest || newest.size <= ALWAYS_LAID_OUT) return;
  newest.delete(oldest);
  oldest.setAttribute("data-older", "");
}

/** A ref for the card's root that also fills the host's. It never changes, though an inline one of the host's does. */
export function useOffscreenSkipping<T extends HTMLElement>(forwarded: ForwardedRef<T>): RefCallback<T> {
  const root = useRef<T | null>(null);
  useImperativeHandle(forwarded, () => root.current as T, []);
  return useCallback((card) => {
    if (root.current) newest.delete(root.current);
    root.current = card;
    if (card) admit(card);
  }, []);
}
