import { expect, test } from "vitest";
import { breakRow } from "./brokenAdmit.js";
import { CUSTOMERS, must, startApi, World } from "./World.js";

const IS_LONG = import.meta.env.MODE === "long";

async function play(createDriver, api, seed) {
  const world = new World(api, seed);
  const driver = createDriver(world);
  async function act(gesture) {
    await gesture();
    await world.idle();
    world.checkRecords();
    driver.check();
  }
  try {
    for (let left = 1 + Math.floor(world.random() * 6); left > 0; left--)
      await act(() => driver.doAnything());
    world.faultsLeft = 0;
    for (let left = 100; !CUSTOMERS.every(world.isComplete); left--) {
      must(left > 0, "the work cannot be finished");
      await act(() => driver.goOn());
    }
  } catch (error) {
    throw new Error(`Seed ${seed}: ${error.message}\n${world.trace.join("\n")}`, { cause: error });
  } finally {
    await world.idle().catch(() => {});
  }
}

/**
 * Plays seeded sequences: `quick` of them, or `long` under `npm run test:sequences`. Each of `sabotages`
 * makes `admit` give one answer in place of another, which must be caught.
 */
export function describeSequences(createDriver, { quick, long, sabotages = [] }) {
  const count = IS_LONG ? long : quick;
  const first = Number(process.env.FIRST_SEED ?? 0);
  async function playAll(most) {
    const api = await startApi();
    for (let seed = first; seed < first + most; seed++) await play(createDriver, api, seed);
  }

  test(`${count} sequences duplicate, misplace and hide nothing, and can all be finished`, {
    timeout: IS_LONG ? 0 : 240_000,
  }, async () => {
    await expect(playAll(count)).resolves.toBeUndefined();
  });

  test.each(sabotages)("an admit that turns %s into %s is caught", async (from, to) => {
    breakRow({ from, to });
    await expect(playAll(2000))
      .rejects.toThrow(/a second|is on|success/)
      .finally(breakRow);
  });
}
