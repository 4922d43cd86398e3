// A move removes the control that made it. Someone at a keyboard should not have to find their way back.

let usesKeys = false;

addEventListener("keydown", () => (usesKeys = true), true);
addEventListener("pointerdown", () => (usesKeys = false), true);

/** Focuses the first selector's first match that there is, if the focus has been lost or is to be moved. */
export function offerFocus(root: Element | null, selectors: string[], always = false): void {
  if (!usesKeys || (!always && document.activeElement !== document.body)) return;
  selectors.flatMap((selector) => root?.querySelector<HTMLElement>(selector) ?? [])[0]?.focus();
}
