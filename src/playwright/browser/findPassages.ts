/** Text that a person must be able to read. */
export interface Passage {
  /** How a message calls it: "The title". */
  name: string;
  range: Range;
  /** Selects descendants whose text does not belong to it. */
  except?: string;
}

export interface Outline {
  card: Element;
  passages: Passage[];
  /** A sentence for each passage that the markup lacks or folds away. */
  absent: string[];
}

/** Finds the title, these IDs, the limit and every action. */
export function findPassages(card: Element, ids: string[]): Outline {
  const outline: Outline = { card, passages: [], absent: [] };
  const folded = card.matches('[data-state="resolved"], [data-state="past"]');
  const created = new Map(
    Array.from(card.querySelectorAll('[data-part="id"]'), (id) => [id.textContent ?? "", id]),
  );
  const isShut = (element: Element) => element.matches("details:not([open]) > :not(summary) *");

  function add(name: string, element: Element | null, except?: string): void {
    if (!element) return void outline.absent.push(`${name} is missing from the card.`);
    if (isShut(element)) return void outline.absent.push(`${name} is hidden inside a closed <details>.`);
    const range = new Range();
    range.selectNodeContents(element);
    outline.passages.push({ name, range, except });
  }

  /** A folded card names IDs after its summary's last dot. Longer ones go first, so only whole IDs match. */
  function rangeInSummary(id: string): Range | undefined {
    const text = card.querySelector('[data-part="details"] > summary')?.lastChild;
    if (!(text instanceof Text)) return;
    const known = [...created.keys()].sort((a, b) => b.length - a.length);
    const anyId = known.map((name) => name.replace(/\W/g, "\\$&")).join("|");
    const matches = text.data.matchAll(new RegExp(`(?<![\\w-])(?:${anyId})(?![\\w-])`, "g"));
    const match = [...matches].find(
      ({ 0: name, index }) => name === id && index > text.data.lastIndexOf(" · "),
    );
    if (!match) return;
    const range = new Range();
    range.setStart(text, match.index);
    range.setEnd(text, match.index + id.length);
    return range;
  }

  function addId(id: string): void {
    const name = `The ID "${id}"`;
    const element = created.get(id);
    if (!element) {
      // A very long list is not drawn until it is opened.
      const unopened = card.querySelector('[data-part="steps"] details:not([open])');
      const caveat = unopened ? " It may be hidden inside a closed <details>." : "";
      return void outline.absent.push(`${name} is not listed as completed work.${caveat}`);
    }
    const range = folded && isShut(element) && rangeInSummary(id);
    if (range) outline.passages.push({ name, range });
    else add(name, element);
  }

  add("The title", card.querySelector('[data-part="title"]'));
  ids.forEach(addId);
  if (folded) return outline;

  // A tool's own answer is the one open card that is neutral, and it claims no limit.
  if (!card.matches('[data-tone="neutral"]')) {
    add("The limit's badge", card.querySelector('[data-part="badge"]'));
    add("The limit's sentence", card.querySelector('[data-part="limit"]'), '[data-part="badge"], button');
  }
  const actions = card.querySelectorAll<HTMLElement>('[data-action], [data-part="question"]');
  if (actions.length === 0) outline.absent.push("The card offers no action.");
  for (const action of actions) add(`The action "${action.dataset.action ?? "check_status"}"`, action);
  return outline;
}
