"use client";

import { useMemo, useSyncExternalStore } from "react";
import type { Stream } from "./stream.js";

type Metadata = ReadonlyMap<string, { optimisticStatus?: string }>;

interface Store {
  subscribe(listener: () => void): () => void;
  getSnapshot(): Metadata | undefined;
}

/** Where `useMessageMetadata` of `@langchain/react` finds its store. Importing that hook would force it on every app. */
const CONTROLLER = Symbol.for("@langchain/react/controller");

const NO_STORE: Store = { subscribe: () => () => {}, getSnapshot: () => undefined };

/** Whether a message is still on its way. `isLoading` is false for one that was sent just as the last run ended. */
export function useIsSending(stream: Stream): boolean {
  const { subscribe, getSnapshot }: Store = Object(stream)[CONTROLLER]?.messageMetadataStore ?? NO_STORE;
  const metadata = useSyncExternalStore(subscribe, getSnapshot, getSnapshot);
  return useMemo(
    () => [...(metadata?.values() ?? [])].some(({ optimisticStatus }) => optimisticStatus === "pending"),
    [metadata],
  );
}
