const listeners = new Set<() => void>();
let timer: ReturnType<typeof setInterval> | undefined;
let countdownHidden = false;

function tick(): void {
  for (const listener of listeners) listener();
}

/**
 * One timer for all cards, running only while one waits. Listeners work out what is left from their
 * deadline, so a sleeping tab loses nothing and no long timeout can overflow.
 */
export function subscribeToClock(listener: () => void): () => void {
  if (listeners.size === 0) {
    timer = setInterval(tick, 1000);
    document.addEventListener("visibilitychange", tick);
  }
  listeners.add(listener);
  return () => {
    listeners.delete(listener);
    if (listeners.size > 0) return;
    clearInterval(timer);
    document.removeEventListener("visibilitychange", tick);
  };
}

export const isCountdownHidden = (): boolean => countdownHidden;

/** Someone who finds one countdown distracting finds them all so. */
export function toggleCountdowns(): void {
  countdownHidden = !countdownHidden;
  tick();
}
