/** A control for each layout parameter that the kernel declares. */

import { append, appendPanel, setText } from "../dom";
import type { Explorer } from "../model/explorer";
import type { Setting } from "../wire";

const STEPS = 100;

type Value = Setting["value"];
/** Adds a control to `row` that calls `set`, and returns what shows a value in it. */
type Maker = (
  row: HTMLElement,
  setting: Setting,
  set: (value: Value) => void,
) => (value: Value) => void;

const makeSwitch: Maker = (row, _, set) => {
  const box = append(row, "input", "switch");
  box.type = "checkbox";
  box.addEventListener("change", () => set(box.checked));
  return (value) => {
    box.checked = value === true;
  };
};

const makeChoice: Maker = (row, { choices }, set) => {
  const menu = append(row, "select", "field");
  for (const choice of choices) append(menu, "option", "choice", choice);
  menu.addEventListener("change", () => set(choices[menu.selectedIndex]));
  return (value) => {
    const place = choices.indexOf(String(value));
    if (menu.selectedIndex !== place) menu.selectedIndex = place;
  };
};

const makeSlider: Maker = (row, { slider, logarithmic }, set) => {
  const [warp, unwarp] = logarithmic ? [Math.log, Math.exp] : [Number, Number];
  const [low, high] = slider.map((end) => warp(end));
  const rounded = (value: number) => Number(value.toPrecision(3));
  const readout = append(row, "span", "readout");
  readout.ariaHidden = "true";
  const range = append(row, "input", "slider");
  range.type = "range";
  range.max = String(STEPS);
  const read = (value: number) => {
    setText(readout, String(rounded(value)));
    range.ariaValueText = readout.textContent;
  };
  range.addEventListener("input", () => {
    const value = rounded(unwarp(low + ((high - low) * range.valueAsNumber) / STEPS));
    read(value);
    set(Math.max(slider[0], Math.min(value, slider[1])));
  });
  return (value) => {
    read(Number(value));
    range.value = String((STEPS * (warp(Number(value)) - low)) / (high - low));
  };
};

export class Drawer {
  private readonly element: HTMLElement;
  private readonly controls = new Map<string, { row: HTMLElement; show: (value: Value) => void }>();

  constructor(
    parent: HTMLElement,
    private readonly explorer: Explorer,
  ) {
    this.element = appendPanel(parent, "drawer", "Layout parameters");
  }

  get open(): boolean {
    return !this.element.hidden;
  }

  toggle(): void {
    this.element.hidden = this.open;
  }

  /** Controls that remain are left in place, since one of them may have the focus. */
  update(): void {
    if (!this.open) return;
    const { scene, connection } = this.explorer;
    for (const [name, { row }] of this.controls) {
      if (scene.settings.some((setting) => setting.name === name)) continue;
      row.remove();
      this.controls.delete(name);
    }
    scene.settings.forEach((setting, at) => {
      const lane = `set ${setting.name}`;
      const { show } = this.controls.get(setting.name) ?? this.add(setting, at, lane);
      if (!connection.awaits(lane)) show(setting.value);
    });
  }

  private add(setting: Setting, at: number, lane: string) {
    const { name, help, value, choices } = setting;
    const row = append(this.element, "label", "setting");
    this.element.insertBefore(
      row,
      this.element.children[at] === row ? null : this.element.children[at],
    );
    row.title = help;
    append(row, "span", "value", name);
    const make = typeof value === "boolean" ? makeSwitch : choices.length ? makeChoice : makeSlider;
    const set = (value: Value) =>
      void this.explorer.connection.ask("set", { name, value }, { lane });
    const control = { row, show: make(row, setting, set) };
    (row.lastElementChild as HTMLElement).ariaLabel = name;
    this.controls.set(name, control);
    return control;
  }
}
