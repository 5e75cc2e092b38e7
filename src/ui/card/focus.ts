/** Focuses any element, and leaves the page's tab order as it was. */
export function focusWithoutTabStop(element: HTMLElement, options?: FocusOptions): void {
  if (!element.hasAttribute("tabindex")) {
    element.tabIndex = -1;
    element.addEventListener("blur", () => element.removeAttribute("tabindex"), { once: true });
  }
  element.focus(options);
}
