/** Screen readers miss text that arrives together with its live region. */
const DELAY_MS = 150;
/** Of many cards that appear at once, only the newest are worth hearing. */
const MOST_AT_ONCE = 3;

const pending = new Set<() => string>();
let region: HTMLElement | undefined;

function createRegion(): HTMLElement {
  const element = document.createElement("div");
  element.setAttribute("aria-live", "polite");
  element.setAttribute("data-problem-announcer", "");
  // Set here, so that it is hidden with no stylesheet too.
  element.style.cssText = "position:fixed;top:0;width:1px;height:1px;overflow:hidden;clip-path:inset(50%)";
  return document.body.appendChild(element);
}

function speak(): void {
  const texts = [...pending].slice(-MOST_AT_ONCE).map((text) => text());
  if (texts.length > 0) region?.replaceChildren(texts.join(" "));
  pending.clear();
}

/** Says something politely from one hidden region outside every card. Returns a way to take it back. */
export function announce(text: () => string): () => void {
  if (!region?.isConnected) region = createRegion();
  if (pending.size === 0) setTimeout(speak, DELAY_MS);
  pending.add(text);
  return () => pending.delete(text);
}
