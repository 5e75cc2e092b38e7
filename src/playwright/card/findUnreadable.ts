import { explainFrame, scrollTo } from "./frames.js";
import { look, type Sighting } from "./look.js";
import type { Scene } from "./scene.js";

/**
 * How far down its scrollers to bring a word. Near the top, the most words after it come into view too.
 * The other places get it out from under a sticky header or composer.
 */
const PLACES = [0.15, 0.5, 0.85];

/** Every look measures and repaints all of its passages, so a card with a thousand IDs is read in batches. */
const BATCH = 40;

async function explain(scene: Scene, { word, flaw }: Sighting): Promise<string> {
  if (!word.text) return `${word.name} has no text.`;
  return `${word.name} cannot be read at "${word.text}": it is ${(await explainFrame(scene, word)) ?? flaw}.`;
}

/** Reads as a person would: all that is in view, then a scroll to the first word that was not. */
async function readThrough(scene: Scene): Promise<string | undefined> {
  const read = new Set<string>();

  async function readOn(): Promise<Sighting | undefined> {
    const sightings = await look(scene, read);
    for (const { word, flaw } of sightings) if (!flaw) read.add(word.key);
    return sightings.find(({ flaw }) => flaw);
  }

  /** Gives the next word that needs help, which is the same one if no scrolling helped. */
  async function scrollPast(first: Sighting): Promise<Sighting | undefined> {
    let stuck: Sighting | undefined = first;
    for (const place of PLACES) {
      if (await scrollTo(scene, stuck.word, place)) stuck = await readOn();
      if (stuck?.word.key !== first.word.key) break;
    }
    return stuck;
  }

  let stuck = await readOn();
  while (stuck) {
    const next = await scrollPast(stuck);
    if (next?.word.key === stuck.word.key) return explain(scene, next);
    stuck = next;
  }
}

/** Describes the first word on the card that a person could not read, if there is one. */
export async function findUnreadable(scene: Scene): Promise<string | undefined> {
  const count = await scene.outline.evaluate(({ passages }) => passages.length);
  for (let first = 0; first < count; first += BATCH) {
    const batch = await scene.outline.evaluateHandle(
      (outline, bounds) => ({ ...outline, passages: outline.passages.slice(...bounds) }),
      [first, first + BATCH],
    );
    const fault = await readThrough({ ...scene, outline: scene.cleanup.keep(batch) });
    if (fault) return fault;
  }
}
