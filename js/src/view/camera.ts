/** Pan and zoom. The camera follows the layout until the user takes over. */

import { type Selection, select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity } from "d3-zoom";
import { glide } from "../easing";
import { fit, type Viewport } from "../viewport";
import type { Framing } from "../wire";

/** How far the user can zoom out and in from the fitted view. Float32 blurs beyond that. */
const ZOOM_RANGE = [1 / 8, 4000];

export class Camera {
  view: Viewport = { width: 0, height: 0, x: 0, y: 0, scale: 1 };
  /** The box that is kept in view, or null once the user has taken over. */
  following: "body" | "whole" | null = "body";
  /** Set while a node is dragged, so that the picture does not slide from under the pointer. */
  frozen = false;
  private readonly behavior = zoom<HTMLElement, unknown>();
  private readonly selection: Selection<HTMLElement, unknown, null, undefined>;
  private placed = false;
  private steering = false;
  private steeredAt: number | null = null;

  /** `onWheelPassed` is told of each turn of the wheel that is left to scroll the page. */
  constructor(
    stage: HTMLElement,
    private readonly onChange: () => void,
    onWheelPassed: () => void,
  ) {
    let engaged = false;
    stage.addEventListener("pointerdown", () => {
      engaged = true;
    });
    stage.addEventListener("pointerleave", () => {
      engaged = false;
    });
    this.behavior
      .filter((event: MouseEvent | TouchEvent) => {
        if ("touches" in event) return event.touches.length > 1;
        if (event.type !== "wheel") return event.button === 0 && !event.ctrlKey;
        const zooms = engaged || event.ctrlKey || event.metaKey;
        // Also at the limits of the zoom, where Ctrl and the wheel would enlarge the whole page.
        if (zooms) event.preventDefault();
        else onWheelPassed();
        return zooms;
      })
      .wheelDelta(wheelDelta)
      .on("zoom", (event) => this.zoomed(event));
    this.selection = select(stage).call(this.behavior);
  }

  resize(width: number, height: number): void {
    this.placed &&= this.following === null;
    this.steer({ ...this.view, width, height });
  }

  follow(box: "body" | "whole"): void {
    this.following = box;
    this.onChange();
  }

  zoomBy(factor: number): void {
    this.behavior.scaleBy(this.selection, factor);
  }

  get arrived(): boolean {
    return this.steeredAt === null;
  }

  /** Glides towards the followed box. */
  advance(framing: Framing, now: number): void {
    const { view } = this;
    const fitted = (box: "body" | "whole") => fit(framing[box], view.width, view.height);
    const [out, close] = ZOOM_RANGE;
    this.behavior.scaleExtent([out * fitted("whole").scale, close * fitted("body").scale]);
    const elapsed = now - (this.steeredAt ?? now - 16);
    this.steeredAt = null;
    if (!this.following || this.frozen) return;

    const goal = fitted(this.following);
    const shift = Math.hypot(goal.x - view.x, goal.y - view.y) * goal.scale;
    const stretch = Math.abs(goal.scale / view.scale - 1) * view.width;
    if (!this.placed || shift + stretch < 1) {
      this.placed = true;
      this.steer(goal);
      return;
    }
    // The extent is what glides, as the nodes do, so that a growing layout keeps its place.
    const toward = (from: number, to: number) => from + glide(elapsed) * (to - from);
    const scale = 1 / toward(1 / view.scale, 1 / goal.scale);
    this.steer({ ...view, x: toward(view.x, goal.x), y: toward(view.y, goal.y), scale });
    this.steeredAt = now;
  }

  private steer(view: Viewport): void {
    const { width, height, x, y, scale } = view;
    this.view = view;
    this.steering = true;
    const transform = zoomIdentity
      .translate(width / 2, height / 2)
      .scale(scale)
      .translate(-x, y);
    this.behavior.transform(this.selection, transform);
    this.steering = false;
  }

  private zoomed({ transform }: D3ZoomEvent<HTMLElement, unknown>): void {
    if (this.steering) return;
    const [x, down] = transform.invert([this.view.width / 2, this.view.height / 2]);
    this.view = { ...this.view, x, y: -down, scale: transform.k };
    this.following = null;
    this.onChange();
  }
}

/** A pinch arrives as many small turns with Ctrl, and a real wheel with Ctrl as few large ones. */
function wheelDelta({ deltaY, deltaMode, ctrlKey }: WheelEvent): number {
  const doublings = -deltaY * (deltaMode ? 0.1 : ctrlKey ? 0.02 : 0.003);
  return Math.max(-0.5, Math.min(doublings, 0.5));
}
