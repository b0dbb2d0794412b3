/** The picture of one view: its canvases, its camera and its pointer. */

import { append, context2d } from "../dom";
import { memo } from "../memo";
import type { Cast } from "../model/cast";
import type { Explorer } from "../model/explorer";
import type { Motion } from "../model/motion";
import { type Theme, widestHalo } from "../model/style";
import { type Angles, type Plane, project } from "../projection";
import { Painter } from "../render/painter";
import type { Shot } from "../render/shot";
import { countOutside, largestRadius, nodeRadii, type Viewport } from "../viewport";
import type { FrameMessage, Framing } from "../wire";
import { Camera, type Place } from "./camera";
import { Overlay } from "./overlay";
import { Pointer } from "./pointer";

function planeOf(
  motion: Motion,
  _version: number,
  framing: Framing,
  angles: Angles,
  ...ranks: [Uint32Array, Uint8Array]
): Plane {
  return project(motion, framing, angles, ...ranks);
}

function shotOf(
  cast: Cast,
  plane: Plane,
  view: Viewport,
  room: number | null,
  pixelRatio: number,
  theme: Theme,
): Shot {
  const radii = nodeRadii(view, plane.extent, cast.style.nodeSizes.radii, room);
  return { cast, plane, view, radii, keepsApart: room !== null, pixelRatio, theme };
}

export interface StageEvents {
  /** The picture must be painted again. */
  repaint(): void;
  /** Only what is around the picture has changed. */
  describe(): void;
  /** A turn of the wheel was left to scroll the page. */
  wheelPassed(): void;
  /** The camera is here, and perhaps was before. */
  looks(place: Place | null): void;
}

export class Stage {
  readonly element: HTMLElement;
  readonly canvas: HTMLCanvasElement;
  readonly overlay: Overlay;
  readonly camera: Camera;
  readonly pointer: Pointer;
  readonly painter: Painter;
  private readonly planeOf = memo(planeOf);
  private readonly shotOf = memo(shotOf);
  private readonly countOutside = memo(({ view, plane }: Shot) => countOutside(view, plane.xy));
  private seen = { generation: 0, epoch: 0, flight: 0 };

  constructor(
    frame: HTMLElement,
    private readonly explorer: Explorer,
    private readonly events: StageEvents,
  ) {
    const element = append(frame, "div", "stage");
    this.element = element;
    element.tabIndex = 0;
    element.role = "application";
    element.ariaLabel = "Graph. Arrow keys move, plus and minus zoom, slash searches.";
    this.canvas = append(element, "canvas", "canvas");
    this.canvas.role = "img";
    this.painter = new Painter(context2d(this.canvas));
    this.canvas.addEventListener("contextrestored", () => {
      this.painter.dispose();
      events.repaint();
    });
    this.overlay = new Overlay(element, explorer);

    let engaged = false;
    element.addEventListener("pointerdown", () => {
      engaged = true;
    });
    frame.addEventListener("pointerleave", () => {
      engaged = false;
    });
    this.camera = new Camera(element, events.repaint, () => {
      const takes = engaged || Boolean(frame.closest(":fullscreen")) || !explorer.connection.live;
      if (!takes) events.wheelPassed();
      return takes;
    });
    const shot = () => this.shot;
    this.pointer = new Pointer(element, this.canvas, explorer, this.camera, shot, events.describe);
  }

  /** What is on the canvas, unless that is of data that has been replaced. */
  get shot(): Shot | null {
    const { shot } = this.painter;
    return shot?.cast.graph === this.explorer.scene.graph ? shot : null;
  }

  /** The nodes that the fitted view of a resting layout leaves out. */
  get cropped(): number {
    const { camera, shot } = this;
    const resting = this.explorer.scene.frame?.status.state !== "running";
    const fitted = camera.following === "body" && camera.arrived;
    return shot && fitted && resting ? this.countOutside(shot) : 0;
  }

  /** True when there is nothing more to paint until something changes. */
  async paint(theme: Theme, covered: number): Promise<boolean> {
    const { scene, connection } = this.explorer;
    const { camera } = this;
    const { frame, motion, cast } = scene;
    if (!camera.view.width || !camera.view.height || !cast || !motion || !frame?.framing)
      return true;
    this.chooseSubject(frame);

    const now = performance.now();
    motion.advance(now);
    const { levels, radii } = cast.style.nodeSizes;
    const plane = this.planeOf(
      motion,
      motion.version,
      frame.framing,
      camera.angles,
      cast.stack,
      levels,
    );
    const radius = largestRadius(radii, widestHalo(cast.style));
    camera.advance(plane, { covered, radius }, now);
    if (camera.arrived) this.events.looks(camera.place(motion.dim === 3));
    const still = camera.arrived && !motion.gliding;
    const room = frame.status.picture_side;
    const shot = this.shotOf(cast, plane, camera.view, room, devicePixelRatio, theme);
    const whole = await this.painter.paint(shot);
    if (cast.graph === scene.graph) connection.acknowledge(frame);
    // Adding edges between the frames of a running layout would make the picture pulse.
    return still && this.painter.shot === shot && (whole || frame.status.state === "running");
  }

  /** A new layout is followed, and so are the nodes that Python names. New data keeps the view. */
  private chooseSubject({ epoch }: FrameMessage): void {
    const { camera, seen } = this;
    const { generation, flight } = this.explorer.scene;
    if (generation !== seen.generation) {
      seen.flight = 0;
      if (camera.following instanceof Uint32Array) camera.following = null;
    } else if (epoch !== seen.epoch) camera.following = "body";
    Object.assign(seen, { generation, epoch });
    if (flight?.epoch === epoch && flight.serial !== seen.flight) {
      seen.flight = flight.serial;
      camera.following = flight.nodes;
    }
  }
}
