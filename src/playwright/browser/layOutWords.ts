import type { Box } from "../geometry.js";
import type { Outline } from "./findPassages.js";

/** A few letters on one line: small enough that hiding any of them shows. */
export interface Word {
  /** Stays the same from one layout to the next. */
  key: string;
  /** The name of its passage. */
  name: string;
  text: string;
  /** The band that its letters fill, in its frame's viewport. Empty when it is not rendered. */
  box: Box;
  /** It labels a button or a link, and a click on it would land outside the card. */
  blocked: boolean;
}

export interface Layout {
  words: Word[];
  /** The element that holds each word, by its key. */
  holders: Record<string, Element>;
}

/** Splits each passage into words, and measures where they are now. */
export function layOutWords({ card, passages }: Outline): Layout {
  // Emoji are left out: they keep their own colours, so the probe cannot repaint them.
  const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}\p{P}]{0,7}/gu;
  const NOWHERE = { x: 0, y: 0, width: 0, height: 0 };
  const root = card.getRootNode() as Document | ShadowRoot;
  const layout: Layout = { words: [], holders: {} };

  function textNodesIn(node: Node, except?: string): Text[] {
    if (node instanceof Text) return [node];
    if (node instanceof Element && (node.matches("svg, style") || (except && node.matches(except))))
      return [];
    return [...node.childNodes].flatMap((child) => textNodesIn(child, except));
  }

  /** A line is taller than its letters, and hosts may fairly crop or overlap the spare room. */
  function findBands(node: Text, start: number, end: number, holder: Element): Box[] {
    const range = new Range();
    range.setStart(node, start);
    range.setEnd(node, end);
    const fontSize = Number.parseFloat(getComputedStyle(holder).fontSize);
    const lines = [...range.getClientRects()].filter(({ width }) => width > 0);
    if (lines.length === 0) return [NOWHERE];
    return lines.map((line) => {
      const height = Math.min(line.height * 0.7, fontSize * 0.8);
      return { x: line.x, y: line.y + (line.height - height) / 2, width: line.width, height };
    });
  }

  function isBlocked(holder: Element, { x, y, width, height }: Box): boolean {
    const hit =
      holder.closest("[data-action] button, button[data-action], a[data-action]") &&
      root.elementFromPoint(x + width / 2, y + height / 2);
    return !!hit && !card.contains(hit);
  }

  passages.forEach(({ name, range, except }, passage) => {
    const scope = range.commonAncestorContainer;
    if (!scope.isConnected) throw new Error("The card was replaced while it was being checked.");
    const first = layout.words.length;
    function add(text: string, box: Box, holder: Element): void {
      const key = `${passage}.${layout.words.length - first}`;
      layout.words.push({ key, name, text, box, blocked: isBlocked(holder, box) });
      layout.holders[key] = holder;
    }

    for (const node of textNodesIn(scope, except)) {
      const holder = node.parentElement as Element;
      const [from, to] = node === scope ? [range.startOffset, range.endOffset] : [0, node.length];
      for (const { 0: text, index } of node.data.slice(from, to).matchAll(WORD)) {
        for (const box of findBands(node, from + index, from + index + text.length, holder))
          add(text, box, holder);
      }
    }
    if (layout.words.length === first) add("", NOWHERE, card);
  });
  return layout;
}
