import { median } from "./browser.js";

/** Microseconds a call, as the median of interleaved rounds of about 30 ms each. */
export async function timeInNode(tasks) {
  const times = {};
  for (let round = 0; round < 9; round++) {
    for (const [name, task] of Object.entries(tasks)) {
      const start = performance.now();
      let calls = 0;
      for (let batch = 1; performance.now() - start < 30; batch *= 2) {
        for (let call = 0; call < batch; call++) {
          const result = task(calls++);
          if (result instanceof Promise) await result;
        }
      }
      times[name] = [...(times[name] ?? []), ((performance.now() - start) * 1000) / calls];
    }
  }
  return Object.fromEntries(Object.entries(times).map(([name, values]) => [name, median(values)]));
}
