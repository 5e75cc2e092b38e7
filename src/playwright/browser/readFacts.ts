/** What a card's markup says, whether or not anyone can see it. */
export interface Facts {
  title: string;
  duration: string | null;
  outcome: string | null;
  actions: string[];
}

/** Gives nothing for an element that is not the root of a card. */
export function readFacts(card: Element): Facts | undefined {
  if (!card.hasAttribute("data-problem")) return;
  const title = card.querySelector('[data-part="title"]')?.textContent ?? "";
  return {
    title: title.replace(/\s+/g, " ").trim(),
    duration: card.getAttribute("data-duration"),
    outcome: card.getAttribute("data-outcome"),
    actions: Array.from(
      card.querySelectorAll<HTMLElement>("[data-action]"),
      ({ dataset }) => dataset.action ?? "",
    ),
  };
}
