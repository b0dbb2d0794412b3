/** Commands as buttons over the picture, and as keys. */

import { append, appendButton } from "../dom";

export interface Command {
  name: string;
  icon?: string;
  keys?: string[];
  run(): unknown;
  pressed?(): boolean;
  /** By default, always. */
  offered?(): boolean;
}

export class Toolbar {
  readonly element: HTMLElement;
  private readonly buttons: [Command, HTMLButtonElement][] = [];

  /** `focus` is the element that takes the keys. */
  constructor(parent: HTMLElement, focus: HTMLElement, commands: Command[], onRun: () => void) {
    const bar = append(parent, "div", "toolbar");
    this.element = bar;
    bar.role = "group";
    bar.ariaLabel = "Graph controls";
    const run = (command: Command) => {
      command.run();
      onRun();
    };
    for (const command of commands) {
      if (!command.icon) continue;
      const button = appendButton(bar, command.name, () => run(command), command.icon);
      if (command.keys) {
        button.title += ` (${command.keys[0].toUpperCase()})`;
      }
      this.buttons.push([command, button]);
    }
    focus.addEventListener("keydown", (event) => {
      const command = commands.find(({ keys }) => keys?.includes(event.key));
      const modified = (event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph");
      if (!command || modified || event.metaKey || command.offered?.() === false) return;
      event.preventDefault();
      run(command);
    });
  }

  update(): void {
    for (const [{ pressed, offered }, button] of this.buttons) {
      if (pressed) button.ariaPressed = String(pressed());
      button.hidden = offered?.() === false;
    }
  }
}
