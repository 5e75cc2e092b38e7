"use client";

import { type FocusEvent, useEffect, useRef } from "react";
import { focusWithoutTabStop } from "./focus.js";

interface FocusTracking {
  onFocusCapture: (event: FocusEvent<HTMLElement>) => void;
  onBlurCapture: () => void;
}

/** When the focused element disappears, focus moves to the card, or to whatever held the card. */
export function useFocusRescue(): FocusTracking {
  const trail = useRef<(HTMLElement | null)[]>([]);

  // The cleanup runs after every update and after unmounting, when the old nodes are already gone.
  useEffect(() => () => {
    const [focused, ...fallbacks] = trail.current;
    if (!focused || focused.isConnected || document.activeElement !== document.body) return;
    trail.current = [];
    const nearest = fallbacks.find((element) => element?.isConnected);
    if (nearest) focusWithoutTabStop(nearest, { preventScroll: true });
  });

  return {
    onFocusCapture({ target, currentTarget }) {
      // If the parent goes too, the host is navigating, and focus is its business.
      trail.current = [target, currentTarget, currentTarget.parentElement];
    },
    onBlurCapture() {
      trail.current = [];
    },
  };
}
