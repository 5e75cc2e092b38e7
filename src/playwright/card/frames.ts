import type { ElementHandle, JSHandle } from "@playwright/test";
import { findCause } from "../browser/findCause.js";
import { layOutWords, type Word } from "../browser/layOutWords.js";
import { outOfFrame } from "../browser/outOfFrame.js";
import { scrollAsPerson } from "../browser/scrollAsPerson.js";
import { selfAndAncestors } from "../browser/selfAndAncestors.js";
import { type Box, samePlace } from "../geometry.js";
import type { Scene } from "./scene.js";

/** One of the documents between a word and the top of the page. */
interface Level {
  /** The word's element, or the iframe that leads to it, with its ancestors. */
  lineage: JSHandle<Element[]>;
  /** The iframe that shows this document. */
  frame?: ElementHandle<HTMLElement>;
}

/** The iframes around an element, innermost first. */
export async function framesAround(element: ElementHandle): Promise<Scene["frames"]> {
  const owner = await element.ownerFrame();
  if (!owner?.parentFrame()) return [];
  const frame = (await owner.frameElement()) as ElementHandle<HTMLElement>;
  return [frame, ...(await framesAround(frame))];
}

/** Where a box in the card's own viewport lies in the page's. `boundingBox()` misses some frames' borders. */
export async function ontoPage({ frames }: Scene, box: Box): Promise<Box> {
  for (const frame of frames) box = await frame.evaluate(outOfFrame, box);
  return box;
}

async function levelsAround({ outline, frames, cleanup: { keep } }: Scene, { key }: Word): Promise<Level[]> {
  const layout = keep(await outline.evaluateHandle(layOutWords));
  const holder = keep(await layout.evaluateHandle(({ holders }, key) => holders[key] as Element, key));
  return Promise.all(
    [holder, ...frames].map(async (element: JSHandle<Element>, depth) => ({
      lineage: keep(await element.evaluateHandle(selfAndAncestors)),
      frame: frames[depth],
    })),
  );
}

/** Scrolls a word into view from the inside out, until the cleanup. Says whether anything moved. */
export async function scrollTo(scene: Scene, word: Word, place: number): Promise<boolean> {
  let { box } = word;
  let moved = false;
  for (const { lineage, frame } of await levelsAround(scene, word)) {
    const frameLocked = (await frame?.getAttribute("scrolling")) === "no";
    const scroll = scene.cleanup.keep(
      await lineage.evaluateHandle(scrollAsPerson, { box, place, frameLocked }),
    );
    scene.cleanup.defer(() => scroll.evaluate(({ undo }) => undo()));
    const landed = await scroll.evaluate(({ box }) => box);
    moved ||= !samePlace(box, landed);
    box = frame ? await frame.evaluate(outOfFrame, landed) : landed;
  }
  return moved;
}

/** The element and style to blame for an unreadable word, in its own document or one around it. */
export async function explainFrame(scene: Scene, word: Word): Promise<string | undefined> {
  let { box } = word;
  for (const { lineage, frame } of await levelsAround(scene, word)) {
    const cause = await lineage.evaluate(findCause, box);
    if (cause || !frame) return cause;
    box = await frame.evaluate(outOfFrame, box);
  }
}
