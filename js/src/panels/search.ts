/** Finds a node by its id or label. */

import { append, appendPanel, setText } from "../dom";
import type { Explorer } from "../model/explorer";
import type { Name } from "../wire";

export class Search {
  private readonly element: HTMLElement;
  private readonly input: HTMLInputElement;
  private readonly list: HTMLElement;
  private readonly note: HTMLElement;
  /** Null while the answer to the present text is awaited. */
  private matches: Name[] | null = null;
  private asked: Promise<unknown> = Promise.resolve();
  private active = 0;
  private generation = 0;

  /** `onClose` gets the node that was chosen, if one was. */
  constructor(
    parent: HTMLElement,
    private readonly explorer: Explorer,
    private readonly onClose: (node: number | null) => void,
  ) {
    this.element = appendPanel(parent, "search", "Find a node");
    const input = append(this.element, "input", "field");
    this.input = input;
    this.list = append(this.element, "div", "matches");
    this.list.role = "listbox";
    this.list.ariaLabel = "Matches";
    this.list.id = `gpugraph-${Math.random().toString(36).slice(2)}`;
    this.note = append(this.element, "div", "outcome");
    this.note.role = "status";
    input.placeholder = input.ariaLabel = "Id or label";
    input.role = "combobox";
    input.ariaExpanded = "true";
    input.setAttribute("aria-controls", this.list.id);
    input.autocomplete = "off";
    input.spellcheck = false;
    input.addEventListener("input", () => this.ask());
    input.addEventListener("keydown", (event) => this.press(event));
  }

  get open(): boolean {
    return !this.element.hidden;
  }

  toggle(): void {
    if (this.open) {
      this.close(null);
      return;
    }
    this.element.hidden = false;
    this.input.value = "";
    this.input.focus({ preventScroll: true });
    this.ask();
  }

  update(): void {
    if (!this.open) return;
    const { scene, connection } = this.explorer;
    if (scene.generation !== this.generation) this.ask();
    const waiting = !this.matches && connection.overdue ? "Waiting for the kernel…" : "";
    setText(this.note, this.matches?.length === 0 ? "No such node" : waiting);
  }

  private ask(): void {
    const { scene, connection } = this.explorer;
    this.matches = null;
    this.generation = scene.generation;
    const lane = this.list.id;
    const asked = connection.ask("search", { text: this.input.value }, { lane }).then((matches) => {
      if (matches && asked === this.asked) this.fill(matches);
    });
    this.asked = asked;
  }

  private fill(matches: Name[]): void {
    const { generation } = this;
    this.matches = matches;
    this.list.replaceChildren();
    matches.forEach(({ node, id, label }, at) => {
      const option = append(this.list, "div", "match");
      option.role = "option";
      option.id = `${this.list.id}-${at}`;
      append(option, "span", "value", label || id);
      if (label && label !== id) append(option, "span", "aside", id);
      option.addEventListener("click", () => {
        if (generation === this.explorer.scene.generation) this.close(node);
      });
    });
    this.activate(0);
    this.update();
  }

  private activate(place: number): void {
    const options = [...this.list.children];
    this.active = (place + options.length) % (options.length || 1);
    options.forEach((option, at) => {
      option.ariaSelected = String(at === this.active);
    });
    this.input.setAttribute("aria-activedescendant", options[this.active]?.id ?? "");
  }

  private press(event: KeyboardEvent): void {
    if (event.isComposing) return;
    if (event.key === "ArrowDown") this.activate(this.active + 1);
    else if (event.key === "ArrowUp") this.activate(this.active - 1);
    else if (event.key === "Escape") this.close(null);
    else if (event.key === "Enter") {
      // The matches on show may still be those of the text before the last letter.
      void this.asked.then(() => {
        const match = this.matches?.[this.active];
        if (match && this.open) this.close(match.node);
      });
    } else return;
    event.preventDefault();
  }

  private close(node: number | null): void {
    this.element.hidden = true;
    this.list.replaceChildren();
    this.onClose(node);
  }
}
