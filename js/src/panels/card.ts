/** What is selected, and what can be done with it. */

import { append, appendButton, appendPanel, counted, setText } from "../dom";
import { memo } from "../memo";
import { type Explorer, MOST_DEPTH } from "../model/explorer";
import { Facts } from "./facts";

export class Card {
  private readonly element: HTMLElement;
  private readonly facts: Facts;
  private readonly heading: HTMLElement;
  private readonly reach: HTMLElement;
  private readonly stepper: HTMLElement;
  private readonly buttons: Record<"fewer" | "more" | "pin" | "path", HTMLButtonElement>;
  private readonly isPinned = memo(
    (_selected: Uint32Array, _pinned: Uint32Array) => this.explorer.selectionIsPinned,
  );

  /** `onClose` is called when its own button has closed it, which leaves the focus nowhere. */
  constructor(
    parent: HTMLElement,
    private readonly explorer: Explorer,
    onClose: () => void,
  ) {
    const element = appendPanel(parent, "card", "Selection");
    this.element = element;
    const close = () => {
      explorer.clear();
      onClose();
    };
    appendButton(element, "Clear selection", close, "M4.5 4.5l7 7M11.5 4.5l-7 7");
    this.heading = append(element, "div", "name");
    this.facts = new Facts(element, explorer, Infinity, () => {});
    this.stepper = append(element, "div", "row");
    this.reach = append(this.stepper, "span", "reach");
    const actions = append(element, "div", "row");
    actions.hidden = !explorer.connection.live;
    this.buttons = {
      fewer: appendButton(this.stepper, "Fewer neighbours", () => explorer.deepen(-1), "M4.5 8h7"),
      more: appendButton(
        this.stepper,
        "More neighbours",
        () => explorer.deepen(1),
        "M8 4.5v7M4.5 8h7",
      ),
      pin: appendButton(actions, "Pin", () => explorer.togglePins()),
      path: appendButton(actions, "Path to…", () => explorer.togglePathStart()),
    };
  }

  update(): void {
    const { explorer, buttons } = this;
    const { selection, depth, cast, pinned } = explorer.scene;
    const { nodes, isPath } = selection;
    const single = nodes.length === 1;
    this.element.hidden = !cast?.highlight;
    this.facts.show(cast && single ? nodes[0] : null);
    if (!cast?.highlight) return;
    const many = `${counted(nodes.length, "node")} selected`;
    setText(
      this.heading,
      single ? "" : isPath ? `Path of ${counted(nodes.length - 1, "step")}` : many,
    );
    const around = counted(cast.highlight.nodes.length - nodes.length, "node");
    setText(this.reach, depth ? `${around} within ${counted(depth, "step")}` : "No neighbours lit");
    this.stepper.hidden = isPath;
    buttons.fewer.ariaDisabled = String(depth === 0);
    buttons.more.ariaDisabled = String(depth === MOST_DEPTH);
    setText(buttons.pin, this.isPinned(nodes, pinned) ? "Unpin" : "Pin");
    buttons.path.hidden = !single;
    buttons.path.ariaPressed = String(explorer.pathStart.length > 0);
  }
}
