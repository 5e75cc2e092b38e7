import type { Box } from "../geometry.js";

/**
 * Looks through one document for the reason why a box cannot be read, and words it to follow "is".
 * Pixels have already decided that it cannot, so this affects only the message.
 */
export function findCause(lineage: Element[], box: Box): string | undefined {
  const holder = lineage[0] as Element;
  const styled = lineage.map((element) => ({ element, style: getComputedStyle(element) }));

  function describeElement({ localName, id, classList }: Element): string {
    const classes = [...classList].slice(0, 2).map((name) => `.${name}`);
    return `<${localName}${id ? `#${id}` : classes.join("")}>`;
  }

  const spills = ({ left, top, right, bottom }: DOMRect): boolean =>
    box.x < left - 1 || box.y < top - 1 || box.x + box.width > right + 1 || box.y + box.height > bottom + 1;

  function blame(effect: string, property: string, isGuilty: (value: string) => boolean): string | undefined {
    const found = styled.findLast(({ style }) => isGuilty(style.getPropertyValue(property)));
    return (
      found &&
      `${effect} ${describeElement(found.element)} (${property}: ${found.style.getPropertyValue(property)})`
    );
  }

  function clipped(overflow: RegExp): string | undefined {
    const found = styled.find(
      ({ element, style }) =>
        !element.matches("html, body") &&
        overflow.test(style.overflow) &&
        spills(element.getBoundingClientRect()),
    );
    return found && `clipped by ${describeElement(found.element)} (overflow: ${found.style.overflow})`;
  }

  function offScreen(): string | undefined {
    if (spills(new DOMRect(0, 0, innerWidth, innerHeight))) return "off-screen, where no scrolling reaches";
  }

  /** Many pages keep a clear layer for toasts on top of everything, and it must not get the blame. */
  function paints(element: Element): boolean {
    const { backgroundColor, backgroundImage, backdropFilter } = getComputedStyle(element);
    const isClear =
      backgroundColor === "rgba(0, 0, 0, 0)" && backgroundImage === "none" && backdropFilter === "none";
    return !isClear || element.matches("img, canvas, video, iframe");
  }

  function elementsOver(): Element[] {
    const root = holder.getRootNode() as Document | ShadowRoot;
    const y = box.y + box.height / 2;
    return [0.05, 0.5, 0.95].flatMap((across) => {
      const stack = root.elementsFromPoint(box.x + box.width * across, y);
      return stack.slice(
        0,
        stack.findIndex((element) => lineage.includes(element)),
      );
    });
  }

  function covered(): string | undefined {
    const [catchesClicks] = elementsOver();
    // An overlay that lets clicks through is found only by making it catch them for a moment.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("* { pointer-events: auto !important; }");
    document.adoptedStyleSheets.push(sheet);
    const cover = elementsOver().find(paints) ?? catchesClicks;
    document.adoptedStyleSheets.pop();
    return cover && `covered by ${describeElement(cover)}`;
  }

  const hidden =
    blame("removed by", "display", (value) => value === "none") ??
    blame("hidden by", "visibility", (value) => value !== "visible") ??
    blame("made transparent by", "opacity", (value) => Number(value) < 0.5) ??
    blame("blurred by", "filter", (value) => value.includes("blur"));
  if (hidden || box.width === 0) return hidden;
  return clipped(/hidden|clip/) ?? offScreen() ?? clipped(/auto|scroll/) ?? covered();
}
