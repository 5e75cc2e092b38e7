import { layOutWords, type Word } from "../browser/layOutWords.js";
import { type Box, contains, project, samePlace, UNIT } from "../geometry.js";
import { ontoPage } from "./frames.js";
import { judgePixels } from "./judgePixels.js";
import { photograph } from "./photograph.js";
import type { Scene } from "./scene.js";

/** The band of a 7px font. */
const LEAST_HEIGHT = 5.5;

export interface Sighting {
  word: Word;
  /** Why it could not be read, worded to follow "is". */
  flaw?: string;
}

interface PlacedWord extends Word {
  /** Its box in the top frame's viewport, which is what a screenshot shows. */
  onPage: Box;
}

async function placeWords(scene: Scene): Promise<PlacedWord[]> {
  const [layout, unit] = await Promise.all([
    scene.outline.evaluateHandle(layOutWords),
    ontoPage(scene, UNIT),
  ]);
  const words = await scene.cleanup.keep(layout).evaluate(({ words }) => words);
  return words.map((word) => ({ ...word, onPage: project(word.box, unit) }));
}

function flawOfPlace({ onPage }: PlacedWord, viewport: Box): string | undefined {
  if (onPage.width === 0) return "not rendered";
  if (onPage.height < LEAST_HEIGHT) return "too small";
  if (!contains(viewport, onPage)) return "off-screen";
}

/** Judges each word that is not yet `read`, with the page scrolled as it is. */
export async function look(scene: Scene, read: ReadonlySet<string>): Promise<Sighting[]> {
  const [placed, viewport] = await Promise.all([
    placeWords(scene),
    scene.page.evaluate(() => ({ x: 0, y: 0, width: innerWidth, height: innerHeight })),
  ]);
  const words = placed.filter(({ key }) => !read.has(key));
  const inView = words.filter((word) => !flawOfPlace(word, viewport));
  const samples = await photograph(
    scene,
    inView.map(({ onPage }) => onPage),
  );
  const later = new Map((await placeWords(scene)).map((word) => [word.key, word]));

  return words.map((word) => {
    const now = later.get(word.key);
    if (!now || !samePlace(now.onPage, word.onPage)) {
      throw new Error(`${word.name} kept moving, so it could not be checked.`);
    }
    const sample = samples[inView.indexOf(word)];
    if (!sample) return { word, flaw: flawOfPlace(word, viewport) };
    const flaw = judgePixels(sample, { ticked: now.text !== word.text });
    return { word, flaw: flaw ?? (word.blocked ? "out of the pointer's reach" : undefined) };
  });
}
