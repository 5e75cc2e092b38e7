"use client";

import { useSyncExternalStore } from "react";
import { timeToWait } from "../../problem/outcome.js";
import type { Problem } from "../../problem/problem.js";
import { subscribeToClock } from "./clock.js";

const subscribeToNothing = () => () => {};
const notKnownYet = () => undefined;

/** Whether `retryAt` is still ahead. `undefined` on the server and while hydrating, where clocks differ. */
export function useWaiting(problem: Problem): boolean | undefined {
  const isWaiting = () => timeToWait(problem, Date.now()) > 0;
  return useSyncExternalStore(isWaiting() ? subscribeToClock : subscribeToNothing, isWaiting, notKnownYet);
}
