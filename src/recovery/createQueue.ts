/** Gives places in line, in the order asked. Each holder waits for `turn`, and calls `leave` when it is done. */
export function createQueue(): () => { turn: Promise<unknown>; leave: () => void } {
  let last: Promise<unknown> = Promise.resolve();
  return () => {
    const turn = last;
    let leave = () => {};
    const left = new Promise<void>((resolve) => {
      leave = resolve;
    });
    last = turn.then(() => left);
    return { turn, leave };
  };
}
