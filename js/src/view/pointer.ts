/** Hovering, clicking, and the choice of what a drag does. Drags that it leaves pan the camera. */

import { pointer } from "d3-selection";
import { append, appendPath } from "../dom";
import type { Explorer } from "../model/explorer";
import type { Hovered } from "../panels/tooltip";
import { alongEdge, discOf, radiusOf, type Shot } from "../render/shot";
import type { Ends } from "../wire";
import type { Camera } from "./camera";
import { dragNode, encircle, type Gesture, turn } from "./gestures";
import { type Pixel, pick, pickEdge } from "./pick";

export type Tool = "pan" | "turn" | "lasso" | "box";

/** Smaller nodes cover all of a large graph, and dragging them would leave nowhere to pan from. */
const SMALLEST_DRAGGED = 2.5;
/** A press that strays no farther is a click. */
const SLIP = 3;

interface Press {
  id: number;
  from: Pixel;
  node: number | null;
  gesture: Gesture | null;
  /** Whether a finger does this, and not scroll. */
  ownsTouch: boolean;
  moved: boolean;
}

function pathOf(shot: Shot, { source, target }: Ends): string {
  const [from, to] = [discOf(shot, source), discOf(shot, target)];
  const [x, y] = alongEdge(shot, from, to, 0.5);
  const control = [2 * x - (from.x + to.x) / 2, 2 * y - (from.y + to.y) / 2];
  return `M${from.x},${from.y} Q${control} ${to.x},${to.y}`;
}

export class Pointer {
  /** The node, or else the edge, under a pointer that is at rest. */
  hovered: Hovered | null = null;
  private chosenTool: Tool | null = null;
  private readonly ring: HTMLElement;
  private readonly line: SVGPathElement;
  private readonly trace: SVGPathElement;
  private at: Pixel | null = null;
  private press: Press | null = null;

  /** `shot` is what `canvas` shows, unless that is of data that has been replaced. */
  constructor(
    private readonly stage: HTMLElement,
    private readonly canvas: HTMLElement,
    private readonly explorer: Explorer,
    private readonly camera: Camera,
    private readonly shot: () => Shot | null,
    private readonly onChange: () => void,
  ) {
    this.ring = append(stage, "div", "ring");
    this.line = appendPath(stage, "line");
    this.trace = appendPath(stage, "trace");
    canvas.addEventListener("pointerdown", (event) => this.down(event));
    canvas.addEventListener("pointermove", (event) => this.move(event));
    canvas.addEventListener("pointerup", (event) => this.up(event, false));
    canvas.addEventListener("pointercancel", (event) => this.up(event, true));
    canvas.addEventListener("pointerleave", () => this.hover(null));
    const keepStill = (event: Event) => this.press?.ownsTouch && event.preventDefault();
    canvas.addEventListener("touchstart", keepStill, { passive: false });
  }

  /** What a drag of the background does. */
  get tool(): Tool {
    const tool = this.chosenTool ?? "turn";
    return tool === "turn" && this.explorer.scene.motion?.dim !== 3 ? "pan" : tool;
  }

  toggle(tool: Exclude<Tool, "pan">): void {
    if (this.tool !== tool) this.chosenTool = tool;
    else this.chosenTool = tool === "turn" ? "pan" : null;
    this.onChange();
  }

  /** Gives up a drag or a selecting tool, and tells whether there was one. */
  cancel(): boolean {
    const { press, tool } = this;
    if (press?.moved) this.release(true);
    else if (tool === "lasso" || tool === "box") this.toggle(tool);
    else return false;
    return true;
  }

  /** Puts the ring on the dragged node, or marks what is under the pointer. */
  update(): void {
    const shot = this.shot();
    const { press, at } = this;
    const dragged = press?.moved && press.gesture ? press.node : null;
    const node = dragged ?? (shot && at && pick(shot, at));
    const disc = shot && node !== null ? discOf(shot, node) : null;
    const edge = shot && at && !disc ? pickEdge(shot, at) : null;
    this.hovered = disc && dragged === null ? { ...disc, subject: disc.node } : null;
    if (edge && at) this.hovered = { x: at[0], y: at[1], radius: 0, subject: edge };
    this.line.setAttribute("d", shot && edge ? pathOf(shot, edge) : "");
    this.stage.dataset.tool = this.tool;
    this.canvas.style.cursor = this.hovered ? "pointer" : "";
    this.ring.hidden = !disc;
    if (!disc) return;
    const { x, y, radius } = disc;
    this.ring.style.cssText = `left: ${x}px; top: ${y}px; width: ${2 * radius + 7}px`;
  }

  private down(event: PointerEvent): void {
    // A second finger makes it a pinch.
    this.release(true);
    const shot = this.shot();
    if (!shot || !event.isPrimary || event.button !== 0 || event.ctrlKey) return;
    this.press = this.plan(event, shot);
    this.canvas.setPointerCapture(event.pointerId);
    this.stage.focus({ preventScroll: true });
    // With no mouse events the camera does not pan, and Shift does not select notebook cells.
    if (this.press.gesture) event.preventDefault();
  }

  private plan(event: PointerEvent, shot: Shot): Press {
    const { explorer, camera, tool } = this;
    const from = pointer(event, this.canvas);
    const press = { id: event.pointerId, from, node: null, ownsTouch: true, moved: false };
    if (event.altKey) return { ...press, gesture: null };
    if (tool === "lasso" || tool === "box" || event.shiftKey) {
      const take = (nodes: Uint32Array) =>
        event.shiftKey ? explorer.add(nodes) : explorer.select(nodes);
      const shape = tool === "lasso" ? tool : "box";
      return { ...press, gesture: encircle(shape, this.trace, from, this.shot, take) };
    }
    const node = explorer.connection.live ? pick(shot, from) : null;
    if (node !== null) {
      const { nodes } = shot.cast.selection;
      if (radiusOf(shot, node) >= SMALLEST_DRAGGED || (nodes.length === 1 && nodes[0] === node)) {
        return { ...press, node, gesture: dragNode(explorer, camera, shot, node, from) };
      }
    }
    return {
      ...press,
      ownsTouch: false,
      gesture: tool === "turn" ? turn(camera, shot, from) : null,
    };
  }

  private move(event: PointerEvent): void {
    const { press } = this;
    const to = pointer(event, this.canvas);
    if (press?.id === event.pointerId) {
      press.moved ||= Math.hypot(to[0] - press.from[0], to[1] - press.from[1]) > SLIP;
      if (!press.moved) return;
      press.gesture?.move(to);
    }
    this.hover(event.buttons ? null : to);
  }

  private up(event: PointerEvent, cancelled: boolean): void {
    const { press, explorer } = this;
    const shot = this.shot();
    if (press?.id !== event.pointerId) return;
    this.release(cancelled);
    if (press.moved || cancelled || !shot) return;
    const node = pick(shot, press.from);
    const edge = node === null ? pickEdge(shot, press.from) : null;
    const ends = edge ? Uint32Array.of(edge.source, edge.target) : null;
    if (event.shiftKey) {
      if (node !== null) explorer.toggle(node);
      else if (ends) explorer.add(ends);
    } else if (node !== null) explorer.choose(node);
    else if (ends) explorer.select(ends);
    else explorer.clear();
  }

  private release(cancelled: boolean): void {
    if (this.press?.moved) this.press.gesture?.end(cancelled);
    this.press = null;
    this.onChange();
  }

  private hover(at: Pixel | null): void {
    this.at = at;
    this.onChange();
  }
}
