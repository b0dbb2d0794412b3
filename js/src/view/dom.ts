/** A new last child of `parent`, with the class `gpugraph-<name>`. */
export function append<Tag extends keyof HTMLElementTagNameMap>(
  parent: HTMLElement,
  tag: Tag,
  name: string,
): HTMLElementTagNameMap[Tag] {
  const element = parent.appendChild(document.createElement(tag));
  element.className = `gpugraph-${name}`;
  return element;
}

/** Leaves equal text alone, so that it can be selected, and is not read aloud again. */
export function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Whether the page is dark around `element`. Hosts name themes differently; all set its text. */
export function isDark(element: HTMLElement): boolean {
  const [red, green, blue] =
    getComputedStyle(element)
      .color.match(/[\d.]+/g)
      ?.map(Number) ?? [];
  return 0.3 * red + 0.6 * green + 0.1 * blue > 140;
}
