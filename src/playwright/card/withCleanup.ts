import type { JSHandle } from "@playwright/test";

export interface Cleanup {
  defer(task: () => Promise<unknown>): void;
  /** Disposes of the handle at the end. */
  keep<H extends JSHandle>(handle: H): H;
}

/** Runs `work`, then what it deferred, last first. */
export async function withCleanup<T>(work: (cleanup: Cleanup) => Promise<T>): Promise<T> {
  const tasks: (() => Promise<unknown>)[] = [];
  try {
    return await work({
      defer: (task) => tasks.unshift(task),
      keep(handle) {
        tasks.unshift(() => handle.dispose());
        return handle;
      },
    });
  } finally {
    // A frame that has gone needs no tidying, and must not stop the tidying of the others.
    for (const task of tasks) await task().catch(() => {});
  }
}
