/** A node's name and attributes, for the tooltip and the card. */

import { append, setText } from "../dom";
import type { Explorer } from "../model/explorer";
import type { Description } from "../wire";

let made = 0;

export class Facts {
  private readonly element: HTMLElement;
  private readonly lane = `describe ${made++}`;
  private shown: { node: number; style: unknown } | null = null;
  private waiting: HTMLElement | null = null;

  /** It lists at `most` so many attributes, and calls `onArrival` when they have come. */
  constructor(
    parent: HTMLElement,
    private readonly explorer: Explorer,
    private readonly most: number,
    private readonly onArrival: () => void,
  ) {
    this.element = append(parent, "div", "facts");
  }

  get empty(): boolean {
    return !this.element.textContent;
  }

  /** A new style may come of new columns, so it has the node described again. */
  show(node: number | null): void {
    const { scene, connection } = this.explorer;
    const { style } = scene;
    this.element.hidden = node === null;
    if (node === null) this.shown = null;
    else if (node !== this.shown?.node || style !== this.shown.style) {
      if (node !== this.shown?.node) {
        this.element.replaceChildren();
        append(this.element, "div", "name", style?.labels?.get(node));
        this.waiting = append(this.element, "div", "aside");
      }
      const shown = { node, style };
      this.shown = shown;
      void connection.ask("describe", { node }, { lane: this.lane }).then((description) => {
        if (description && shown === this.shown) this.fill(description);
      });
    }
    if (this.waiting) setText(this.waiting, connection.overdue ? "Waiting for the kernel…" : "");
  }

  private fill({ id, label, attributes }: Description): void {
    const { element, most } = this;
    this.waiting = null;
    element.replaceChildren();
    append(element, "div", "name", label || id);
    const list = append(element, "div", "attributes");
    const rows = [
      ...(label && label !== id ? [["id", id]] : []),
      ...attributes.filter(([name, text]) => name !== "label" || text !== label),
    ];
    for (const [name, text] of rows.slice(0, most)) {
      append(list, "span", "aside", name);
      append(list, "span", "value", text);
    }
    if (rows.length > most) append(element, "div", "aside", `Click for ${rows.length - most} more`);
    this.onArrival();
  }
}
