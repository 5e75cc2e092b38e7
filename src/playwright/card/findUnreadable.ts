import { causeOf, scrollTo } from "./frames.js";
import { look, type Sighting } from "./look.js";
import type { Scene } from "./scene.js";

/**
 * How far down its scrollers to bring a word. Near the top, the most words after it come into view too.
 * The other places get it out from under a sticky header or composer.
 */
const PLACES = [0.15, 0.5, 0.85];

async function explain(scene: Scene, { word, flaw }: Sighting): Promise<string> {
  if (!word.text) return `${word.name} has no text.`;
  return `${word.name} cannot be read at "${word.text}": it is ${(await causeOf(scene, word)) ?? flaw}.`;
}

/** Reads the card as a person would, scrolling when stuck, and describes the first word that defeats it. */
export async function findUnreadable(scene: Scene): Promise<string | undefined> {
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
