import type { Outline } from "./findPassages.js";

export interface Probe {
  paint(colours: { paper: string; ink: string }): void;
  remove(): void;
}

/**
 * Repaints the passages in known colours. A highlight is drawn exactly where its text is, under the same
 * overlays, clips and opacity, yet it changes no DOM and no layout. A constructed stylesheet needs no
 * permission from a Content-Security-Policy.
 */
export function startProbe({ card, passages }: Outline): Probe {
  const NAME = "problem-ui-probe";
  const root = card.getRootNode() as Document | ShadowRoot;
  const sheet = new CSSStyleSheet();
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  CSS.highlights.set(NAME, new Highlight(...passages.map(({ range }) => range)));

  return {
    paint({ paper, ink }) {
      sheet.replaceSync(`
        [data-problem] ::highlight(${NAME}), [data-problem] ::selection {
          background-color: ${paper} !important;
          color: ${ink} !important;
          -webkit-text-fill-color: ${ink} !important;
        }
        /* Forced colours would override the highlight. */
        @media (forced-colors: active) {
          [data-problem] * { forced-color-adjust: none !important; }
        }`);
    },
    remove() {
      CSS.highlights.delete(NAME);
      root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet);
    },
  };
}
