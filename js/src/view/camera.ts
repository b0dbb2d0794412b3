/** Pan, zoom and orbit. The camera follows the layout until the user takes over. */

import { type Selection, select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity } from "d3-zoom";
import { glide } from "../easing";
import { same } from "../memo";
import {
  type Angles,
  boxAround,
  FIRST_ANGLES,
  type Plane,
  turned,
  turnedBack,
} from "../projection";
import { type Clearance, fit, type Viewport } from "../viewport";

/** How far the user can zoom out and in from the fitted view. Float32 blurs beyond that. */
const ZOOM_RANGE = [1 / 8, 4000];
const RADIANS_PER_PIXEL = 0.007;

/** The widget's `camera`: the middle of the view and its shorter side, in layout units. */
export interface Place extends Partial<Angles> {
  x: number;
  y: number;
  span: number;
}

/** A box of the layout's framing, some nodes, or a place. */
export type Subject = "body" | "whole" | Uint32Array | Place;

function isPlace(subject: Subject | null): subject is Place {
  return typeof subject === "object" && subject !== null && "span" in subject;
}

export class Camera {
  view: Viewport = { width: 0, height: 0, x: 0, y: 0, scale: 1 };
  angles = FIRST_ANGLES;
  /** What is kept in view, or null once the user has taken over. */
  following: Subject | null = "body";
  /** Set while a node is dragged, so that the picture does not slide from under the pointer. */
  frozen = false;
  private readonly behavior = zoom<HTMLElement, unknown>();
  private readonly selection: Selection<HTMLElement, unknown, null, undefined>;
  private placed = false;
  private steering = false;
  private steeredAt: number | null = null;

  /** `takesWheel` is asked about each turn of the wheel that might be meant to scroll the page. */
  constructor(
    stage: HTMLElement,
    private readonly onChange: () => void,
    takesWheel: () => boolean,
  ) {
    this.behavior
      .filter((event: MouseEvent | TouchEvent) => {
        if ("touches" in event) return event.touches.length > 1;
        if (event.type !== "wheel") return event.button === 0 && !event.ctrlKey;
        const zooms = event.ctrlKey || event.metaKey || takesWheel();
        // Also at the limits of the zoom, where Ctrl and the wheel would enlarge the whole page.
        if (zooms) event.preventDefault();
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

  follow(subject: Subject): void {
    this.following = subject;
    this.onChange();
  }

  /** Null fits the layout, as it is seen at first. */
  goTo(place: Place | null): void {
    const { turn, tilt } = { ...FIRST_ANGLES, ...place };
    if (turn !== this.angles.turn || tilt !== this.angles.tilt) this.angles = { turn, tilt };
    this.follow(place ?? "body");
  }

  /** What `goTo` needs to come here. */
  place(deep: boolean): Place | null {
    const { following, view } = this;
    if (following === "body") return null;
    if (isPlace(following)) return following;
    const span = Math.min(view.width, view.height) / view.scale;
    return { x: view.x, y: view.y, span, ...(deep ? this.angles : {}) };
  }

  zoomBy(factor: number): void {
    this.behavior.scaleBy(this.selection, factor);
  }

  /** Moves the picture by so many pixels. */
  panBy(right: number, down: number): void {
    this.behavior.translateBy(this.selection, right / this.view.scale, down / this.view.scale);
  }

  /** The point of a 3D layout that is in the middle of the view, at the depth `z`. */
  pivot(z: number): number[] {
    return turnedBack(this.angles, [this.view.x, this.view.y, z]);
  }

  /** Turns the layout about `pivot`, as if its near side were pulled by so many pixels. */
  turnBy(right: number, down: number, pivot: number[]): void {
    const tilt = this.angles.tilt + down * RADIANS_PER_PIXEL;
    this.angles = {
      turn: this.angles.turn + right * RADIANS_PER_PIXEL,
      tilt: Math.max(-Math.PI / 2, Math.min(tilt, Math.PI / 2)),
    };
    const [x, y] = turned(this.angles, pivot);
    this.steer({ ...this.view, x, y });
    this.following = null;
    this.onChange();
  }

  get arrived(): boolean {
    return this.steeredAt === null;
  }

  /** Glides towards what it follows. */
  advance(plane: Plane, clear: Clearance, now: number): void {
    const { view } = this;
    const fitted = (subject: Subject) => goalFor(subject, plane, view, clear);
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

  /** An equal view stays the same object, for which nothing is drawn again. */
  private steer(view: Viewport): void {
    const { width, height, x, y, scale } = view;
    const was = this.view;
    if (same([width, height, x, y, scale], [was.width, was.height, was.x, was.y, was.scale]))
      return;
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

function goalFor(subject: Subject, plane: Plane, view: Viewport, clear: Clearance): Viewport {
  const { width, height } = view;
  if (typeof subject === "string") return fit(plane.framing[subject], width, height, clear);
  if (isPlace(subject)) {
    const { x, y, span } = subject;
    return { width, height, x, y, scale: Math.min(width, height) / span };
  }
  // No closer than leaves about a hundred nodes in view, if they were spread evenly.
  const closest = Math.max(Math.sqrt(plane.order.length) / 8, 1.3);
  const half = Math.min(width, height) / 2 / (closest * fit(plane.extent, width, height).scale);
  const [left, bottom, right, top] = boxAround(plane.xy, 2, subject);
  const [x, y] = [(left + right) / 2, (bottom + top) / 2];
  const [reachX, reachY] = [right - left, top - bottom].map((side) => Math.max(0.6 * side, half));
  return fit([x - reachX, y - reachY, x + reachX, y + reachY], width, height, clear);
}

/** A pinch arrives as many small turns with Ctrl, and a real wheel with Ctrl as few large ones. */
function wheelDelta({ deltaY, deltaMode, ctrlKey }: WheelEvent): number {
  const doublings = -deltaY * (deltaMode ? 0.1 : ctrlKey ? 0.02 : 0.003);
  return Math.max(-0.5, Math.min(doublings, 0.5));
}
