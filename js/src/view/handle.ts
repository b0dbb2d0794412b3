/** Dragging of nodes, and the ring that shows which node the pointer would take. */

import { type D3DragEvent, drag } from "d3-drag";
import { pointer, select } from "d3-selection";
import type { Connection } from "../connection";
import type { Painter } from "../render/painter";
import type { Scene } from "../scene";
import { toLayout, toPixels } from "../viewport";
import type { Camera } from "./camera";
import { append } from "./dom";
import { pick, radiusOf } from "./pick";

/** A node as it is drawn, in CSS pixels. */
interface Disc {
  node: number;
  x: number;
  y: number;
  radius: number;
}

type DragEvent = D3DragEvent<HTMLElement, unknown, Disc>;

/** The camera listens on `stage`, so a drag that starts on a node of `canvas` never reaches it. */
export class NodeHandle {
  private readonly ring: HTMLElement;
  private pointer: [number, number] | null = null;
  private dragged: number | null = null;

  constructor(
    stage: HTMLElement,
    private readonly canvas: HTMLElement,
    private readonly scene: Scene,
    private readonly painter: Painter,
    connection: Connection,
    camera: Camera,
  ) {
    this.ring = append(stage, "div", "ring");
    this.ring.hidden = true;
    canvas.addEventListener("pointermove", (event) => this.hover(event.buttons ? null : event));
    canvas.addEventListener("pointerleave", () => this.hover(null));

    const move = ({ subject, x, y }: DragEvent, release: boolean) => {
      this.dragged = release ? null : subject.node;
      camera.frozen = !release;
      // A node that is placed by hand in a paused layout should stay where it is seen.
      if (this.scene.frame?.status.state === "paused") camera.following = null;
      connection.drag(subject.node, ...toLayout(camera.view, x, y), release);
    };
    const behavior = drag<HTMLElement, unknown, Disc | null>()
      .container(this.canvas)
      .subject(({ x, y, active }) => (active ? null : this.disc(this.nodeAt([x, y]))))
      .on("drag", (event: DragEvent) => {
        if (event.dx || event.dy) move(event, false);
      })
      .on("end", (event: DragEvent) => {
        if (this.dragged !== null) move(event, true);
      });
    // d3-drag claims every touch, but one that starts beside the nodes should scroll the page.
    select(this.canvas).call(behavior).style("touch-action", "pan-x pan-y");
  }

  /** Puts the ring on the dragged node, or on the one under the pointer. */
  update(): void {
    const disc = this.disc(this.dragged ?? (this.pointer && this.nodeAt(this.pointer)));
    this.ring.hidden = !disc;
    this.canvas.style.cursor = disc ? (this.dragged === null ? "pointer" : "grabbing") : "";
    if (!disc) return;
    const { x, y, radius } = disc;
    this.ring.style.cssText = `left: ${x}px; top: ${y}px; width: ${2 * radius + 6}px`;
  }

  private hover(event: PointerEvent | null): void {
    this.pointer = event && pointer(event, this.canvas);
    this.update();
  }

  private nodeAt(pixel: [number, number]): number | null {
    const { graph, positions } = this.scene;
    const { shot } = this.painter;
    return graph && positions && shot && pick(graph, positions, shot, pixel);
  }

  private disc(node: number | null): Disc | null {
    const { graph, positions } = this.scene;
    const { shot } = this.painter;
    if (node === null || !graph || !positions || !shot) return null;
    const [x, y] = toPixels(shot.view, positions[2 * node], positions[2 * node + 1]);
    return { node, x, y, radius: radiusOf(graph.levels[node], shot) };
  }
}
