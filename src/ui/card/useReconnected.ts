"use client";

import { useMemo, useSyncExternalStore } from "react";
import { OFFLINE } from "../../problem/kinds.js";
import type { Problem } from "../../problem/problem.js";

const ignore = () => () => {};
const notKnownYet = () => false;

function subscribeToConnection(listener: () => void): () => void {
  window.addEventListener("online", listener);
  window.addEventListener("offline", listener);
  return () => {
    window.removeEventListener("online", listener);
    window.removeEventListener("offline", listener);
  };
}

/** Being offline is the one cause whose end the card can see for itself. It still sends nothing. */
export function useReconnected(problem: Problem): Problem {
  const isOffline = problem.code === OFFLINE && !problem.settled && !problem.autoRetry;
  const isBack = useSyncExternalStore(
    isOffline ? subscribeToConnection : ignore,
    () => isOffline && navigator.onLine,
    notKnownYet,
  );
  return useMemo(() => (isBack ? { ...problem, settled: "fixed" } : problem), [problem, isBack]);
}
