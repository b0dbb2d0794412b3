/** The facts of the node or edge under the pointer, beside it. */

import { appendPanel } from "../dom";
import type { Explorer } from "../model/explorer";
import type { Viewport } from "../viewport";
import { Facts, type Subject } from "./facts";

const MOST_ATTRIBUTES = 8;
const GAP = 10;

/** In CSS pixels. */
export interface Hovered {
  subject: Subject;
  x: number;
  y: number;
  radius: number;
}

export class Tooltip {
  private readonly element: HTMLElement;
  private readonly facts: Facts;

  constructor(parent: HTMLElement, explorer: Explorer, onChange: () => void) {
    this.element = appendPanel(parent, "tooltip", "Under the pointer");
    this.element.role = "tooltip";
    this.facts = new Facts(this.element, explorer, MOST_ATTRIBUTES, onChange);
  }

  update(disc: Hovered | null, view: Viewport): void {
    const { element, facts } = this;
    facts.show(disc?.subject ?? null);
    element.hidden = !disc || facts.empty;
    if (!disc) return;
    const { offsetWidth: width, offsetHeight: height } = element;
    const clear = disc.radius + GAP;
    const left = disc.x + clear + width < view.width ? disc.x + clear : disc.x - clear - width;
    const top = Math.min(disc.y + GAP, view.height - height - 4);
    element.style.translate = [left, top].map((at) => `${Math.round(Math.max(at, 4))}px`).join(" ");
  }
}
