/** The buttons over the picture. */

import type { Connection } from "../connection";
import type { FrameMessage } from "../wire";
import type { Camera } from "./camera";
import { append } from "./dom";

const ICONS = {
  play: "M5 3.2v9.6L12.6 8z",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  plus: "M8 3.5v9M3.5 8h9",
  minus: "M3.5 8h9",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  expand: "M9.5 2.5h4v4M13.5 2.5l-4 4M6.5 13.5h-4v-4M2.5 13.5l4-4",
};
const SVG = "http://www.w3.org/2000/svg";
const ZOOM_STEP = 1.6;

export class Toolbar {
  private readonly bar: HTMLElement;
  private readonly modes: Record<"play" | "pause" | "body" | "whole", HTMLButtonElement>;

  constructor(
    parent: HTMLElement,
    connection: Connection,
    private readonly camera: Camera,
  ) {
    this.bar = append(parent, "div", "toolbar");
    this.bar.setAttribute("role", "group");
    this.bar.setAttribute("aria-label", "Graph controls");
    // Two buttons, because a settled layout can be both run again and paused against waking.
    const play = this.button("Run layout", ICONS.play, () => connection.send({ kind: "play" }));
    const pause = this.button("Pause layout", ICONS.pause, () =>
      connection.send({ kind: "pause" }),
    );
    this.button("Zoom in", ICONS.plus, () => camera.zoomBy(ZOOM_STEP));
    this.button("Zoom out", ICONS.minus, () => camera.zoomBy(1 / ZOOM_STEP));
    const body = this.button("Fit to view", ICONS.fit, () => camera.follow("body"));
    const whole = this.button("Show outlying nodes", ICONS.expand, () => camera.follow("whole"));
    this.modes = { play, pause, body, whole };
  }

  update(frame: FrameMessage | null, outside: number): void {
    const { play, pause, body, whole } = this.modes;
    const { following } = this.camera;
    play.ariaPressed = String(frame?.status.state === "running");
    pause.ariaPressed = String(frame?.status.state === "paused");
    body.ariaPressed = String(following === "body");
    whole.ariaPressed = String(following === "whole");
    whole.hidden = !outside && following !== "whole";
  }

  private button(name: string, icon: string, onClick: () => void): HTMLButtonElement {
    const button = append(this.bar, "button", "button");
    button.type = "button";
    button.title = name;
    button.ariaLabel = name;
    button.addEventListener("click", onClick);
    const svg = button.appendChild(document.createElementNS(SVG, "svg"));
    svg.setAttribute("viewBox", "0 0 16 16");
    svg.ariaHidden = "true";
    svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", icon);
    return button;
  }
}
