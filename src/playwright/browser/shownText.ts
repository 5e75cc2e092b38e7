/** Like `innerText`, but it also reads open shadow roots, fields, and `<details>` that a click would open. */
export function shownText(roots: Element[]): string[] {
  function shownChildren(element: Element): Node[] {
    const slotted = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
    return slotted.length > 0 ? slotted : [...(element.shadowRoot ?? element).childNodes];
  }

  function collectText(element: Element): string {
    const { display, visibility, whiteSpace } = getComputedStyle(element);
    if (display === "none" || element.matches("noscript, iframe, input[type=password]")) return "";
    const visible = visibility === "visible";
    if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) {
      return visible ? `\n${element.value}\n` : "";
    }

    const keepsLines = /^(?:pre|break-spaces)/.test(whiteSpace);
    const pieces = shownChildren(element).map((node) => {
      if (node instanceof Element) return collectText(node);
      if (!(node instanceof Text) || !visible) return "";
      return keepsLines ? node.data : node.data.replace(/\s+/g, " ");
    });
    const inline = (display === "inline" || display === "contents") && !element.matches("br");
    return inline ? pieces.join("") : `\n${pieces.join("")}\n`;
  }

  return roots.map(collectText);
}
