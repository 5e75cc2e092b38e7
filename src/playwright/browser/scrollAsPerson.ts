import type { Box } from "../geometry.js";

interface Request {
  box: Box;
  /** How far down each scroller to bring the box, from 0 to 1. */
  place: number;
  /** The document is in a frame with `scrolling="no"`. */
  frameLocked: boolean;
}

export interface Scroll {
  /** Where the box is now. */
  box: Box;
  undo(): void;
}

/** Unlike `scrollIntoView`, this never moves a box whose overflow is hidden, since no person can. */
export function scrollAsPerson(lineage: Element[], { box, place, frameLocked }: Request): Scroll {
  const { documentElement: html, body } = document;
  const anchor = lineage[0] as Element;
  const start = anchor.getBoundingClientRect();
  const undos: (() => void)[] = [];

  function boxNow(): Box {
    const { x, y } = anchor.getBoundingClientRect();
    return { ...box, x: box.x + x - start.x, y: box.y + y - start.y };
  }

  function scroll(scroller: Element, port: Box, styled: Element, scrollable: RegExp): void {
    const { overflowX, overflowY } = getComputedStyle(styled);
    const { x, y, width, height } = boxNow();
    const isAside = x < port.x || x + width > port.x + port.width;
    const { scrollLeft, scrollTop } = scroller;
    undos.push(() => scroller.scrollTo({ left: scrollLeft, top: scrollTop, behavior: "instant" }));
    scroller.scrollBy({
      left: isAside && scrollable.test(overflowX) ? x - port.x - (port.width - width) / 2 : 0,
      top: scrollable.test(overflowY) ? y - port.y - (port.height - height) * place : 0,
      behavior: "instant",
    });
  }

  // The viewport takes its overflow from <html>, or failing that from <body>.
  const viewportStyled = getComputedStyle(html).overflow === "visible" ? body : html;
  for (const element of lineage.filter((element) => element !== html && element !== viewportStyled)) {
    const { x, y } = element.getBoundingClientRect();
    const { clientLeft, clientTop, clientWidth: width, clientHeight: height } = element;
    scroll(element, { x: x + clientLeft, y: y + clientTop, width, height }, element, /auto|scroll/);
  }
  if (!frameLocked) {
    const viewport = { x: 0, y: 0, width: innerWidth, height: innerHeight };
    scroll(document.scrollingElement ?? html, viewport, viewportStyled, /auto|scroll|visible/);
  }

  return {
    box: boxNow(),
    undo() {
      for (const undo of undos) undo();
    },
  };
}
