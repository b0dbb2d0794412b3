/** The name and attributes of a node or edge, for the tooltip and the card. */

import { append, setText } from "../dom";
import type { Explorer } from "../model/explorer";
import type { Ends } from "../wire";

/** A node, or an edge. */
export type Subject = number | Ends;

interface Words {
  title: string;
  rows: string[][];
}

let made = 0;

export class Facts {
  private readonly element: HTMLElement;
  private readonly lane = `describe ${made++}`;
  private shown: { key: string; style: unknown } | null = null;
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

  /** A new style may come of new columns, so it has the subject described again. */
  show(subject: Subject | null): void {
    const { scene, connection } = this.explorer;
    const { style } = scene;
    const key = JSON.stringify(subject);
    this.element.hidden = subject === null;
    if (subject === null) this.shown = null;
    else if (key !== this.shown?.key || style !== this.shown.style) {
      const isNode = typeof subject === "number";
      if (key !== this.shown?.key) {
        this.element.replaceChildren();
        append(this.element, "div", "name", isNode ? style?.labels?.get(subject) : "");
        this.waiting = append(this.element, "div", "aside");
      }
      const shown = { key, style };
      this.shown = shown;
      void (isNode ? this.ofNode(subject) : this.ofEdge(subject)).then((words) => {
        if (words && shown === this.shown) this.fill(words, isNode);
      });
    }
    if (this.waiting) setText(this.waiting, connection.overdue ? "Waiting for the kernel…" : "");
  }

  private async ofNode(node: number): Promise<Words | null> {
    const description = await this.explorer.connection.ask(
      "describe",
      { node },
      { lane: this.lane },
    );
    if (!description) return null;
    const { id, label, attributes } = description;
    const rows = attributes.filter(([name, text]) => name !== "label" || text !== label);
    return { title: label || id, rows: label && label !== id ? [["id", id], ...rows] : rows };
  }

  private async ofEdge(ends: Ends): Promise<Words | null> {
    const { scene, connection } = this.explorer;
    const description = await connection.ask("edge", ends, { lane: this.lane });
    if (!description) return null;
    const names = description.ends.map(({ id, label }) => label || id);
    const title = names.join(scene.graph?.facts.directed ? " → " : " – ");
    return { title, rows: description.attributes };
  }

  private fill({ title, rows }: Words, hasCard: boolean): void {
    const { element } = this;
    const most = hasCard ? this.most : Infinity;
    this.waiting = null;
    element.replaceChildren();
    append(element, "div", "name", title);
    const list = append(element, "div", "attributes");
    for (const [name, text] of rows.slice(0, most)) {
      append(list, "span", "aside", name);
      append(list, "span", "value", text);
    }
    if (rows.length > most) append(element, "div", "aside", `Click for ${rows.length - most} more`);
    this.onArrival();
  }
}
