/** Users' words reach the page only through `textContent`, here, and so stay text. */

const SVG = "http://www.w3.org/2000/svg";

/** A new last child of `parent`, with the class `gpugraph-<name>`. */
export function append<Tag extends keyof HTMLElementTagNameMap>(
  parent: HTMLElement,
  tag: Tag,
  name: string,
  text = "",
): HTMLElementTagNameMap[Tag] {
  const element = parent.appendChild(document.createElement(tag));
  element.className = `gpugraph-${name}`;
  element.textContent = text;
  return element;
}

/** A new drawing in `parent`, with one path, which is returned. */
export function appendPath(parent: HTMLElement, name: string, viewBox?: string): SVGPathElement {
  const svg = parent.appendChild(document.createElementNS(SVG, "svg"));
  svg.classList.add(`gpugraph-${name}`);
  if (viewBox) svg.setAttribute("viewBox", viewBox);
  svg.ariaHidden = "true";
  return svg.appendChild(document.createElementNS(SVG, "path"));
}

/** A button that shows `icon`, a path in a box of 16 by 16, or else its name. */
export function appendButton(
  parent: HTMLElement,
  name: string,
  onClick: () => void,
  icon?: string,
): HTMLButtonElement {
  const button = append(parent, "button", icon ? "button" : "action", icon ? "" : name);
  button.type = "button";
  button.addEventListener("click", onClick);
  if (icon) {
    button.title = button.ariaLabel = name;
    appendPath(button, "icon", "0 0 16 16").setAttribute("d", icon);
  }
  return button;
}

/** A box over the picture, which screen readers know by `name`. */
export function appendPanel(parent: HTMLElement, kind: string, name: string): HTMLElement {
  const panel = append(parent, "div", kind);
  panel.classList.add("gpugraph-panel");
  panel.role = "group";
  panel.ariaLabel = name;
  panel.hidden = true;
  return panel;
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

export function context2d(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  return canvas.getContext("2d") as CanvasRenderingContext2D;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
}
