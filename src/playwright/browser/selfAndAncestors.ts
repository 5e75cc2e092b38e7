/** An element, then its ancestors as they are rendered: through slots and out of shadow roots. */
export function selfAndAncestors(element: Element): Element[] {
  const lineage: Element[] = [];
  for (let next: Element | null | undefined = element; next; ) {
    lineage.push(next);
    next = next.assignedSlot ?? next.parentElement ?? (next.parentNode as ShadowRoot | null)?.host;
  }
  return lineage;
}
