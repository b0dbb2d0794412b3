/** What is drawn over the picture: pictograms, labels, rings around selected nodes, and pins. */

import { append, context2d } from "../dom";
import { memo } from "../memo";
import { HIDDEN } from "../model/cast";
import type { Explorer } from "../model/explorer";
import { discOf, resolutionOf, type Shot } from "../render/shot";
import { familyOf, inksOf } from "./inks";
import type { Patch } from "./labels";
import { Lettering } from "./lettering";
import { drawPictograms } from "./pictograms";

/** Beyond this many, rings or pins would be all that there is to see. */
const MOST_MARKS = 300;

export class Overlay {
  readonly canvas: HTMLCanvasElement;
  /** What the toolbar and the panels hide. */
  covered: Patch[] = [];
  private readonly pen: CanvasRenderingContext2D;
  private readonly lettering: Lettering;
  /** Labels are added to the style as they arrive, so their number tells of a change. */
  private readonly redraw = memo(
    (shot: Shot, pinned: Uint32Array, covered: Patch[], _known: number) =>
      this.draw(shot, pinned, covered),
  );

  constructor(
    stage: HTMLElement,
    private readonly explorer: Explorer,
  ) {
    this.canvas = append(stage, "canvas", "overlay");
    this.canvas.ariaHidden = "true";
    this.pen = context2d(this.canvas);
    this.lettering = new Lettering(this.pen, explorer);
  }

  update(shot: Shot): void {
    const { labels, edgeLabels } = shot.cast.style;
    const known = (labels?.size ?? 0) + (edgeLabels?.size ?? 0);
    this.redraw(shot, this.explorer.scene.pinned, this.covered, known);
  }

  private draw(shot: Shot, pinned: Uint32Array, covered: Patch[]): void {
    const { canvas, pen } = this;
    const [width, height] = resolutionOf(shot);
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
    pen.setTransform(shot.pixelRatio, 0, 0, shot.pixelRatio, 0, 0);
    pen.clearRect(0, 0, width / shot.pixelRatio, height / shot.pixelRatio);
    pen.lineJoin = pen.lineCap = "round";
    pen.textBaseline = "middle";
    pen.textAlign = "center";
    const family = familyOf(canvas, shot);
    drawPictograms(pen, shot, family);
    this.drawMarks(shot, pinned);
    this.lettering.draw(shot, covered, family);
  }

  private drawMarks(shot: Shot, pinned: Uint32Array): void {
    const { pen } = this;
    const { cast, view } = shot;
    const inView = (nodes: Uint32Array) => {
      const discs = [];
      for (const node of nodes) {
        if (cast.roles[node] === HIDDEN) continue;
        const disc = discOf(shot, node);
        if (disc.x < 0 || disc.y < 0 || disc.x > view.width || disc.y > view.height) continue;
        if (discs.push(disc) > MOST_MARKS) return [];
      }
      return discs;
    };
    const circle = (x: number, y: number, radius: number) => {
      pen.moveTo(x + radius, y);
      pen.arc(x, y, radius, 0, 2 * Math.PI);
    };
    const stroke = (width: number) => {
      const { ink, paper } = inksOf(shot);
      for (const [color, spread] of [[paper, 1.5] as const, [ink, 0] as const]) {
        pen.strokeStyle = color;
        pen.lineWidth = width + spread;
        pen.stroke();
      }
    };
    // Where only the selection is lit, the dimming of the rest shows it well enough.
    const { nodes } = cast.selection;
    const ringed = nodes.length === 1 || nodes.length !== cast.highlight?.nodes.length;
    pen.beginPath();
    for (const { x, y, radius } of ringed ? inView(nodes) : []) {
      circle(x, y, Math.max(radius, 2.5) + 2);
    }
    stroke(1.5);
    pen.beginPath();
    for (const { x, y } of inView(pinned)) {
      pen.moveTo(x, y);
      pen.lineTo(x + 4, y - 8);
      circle(x + 5, y - 10, 2.2);
      circle(x + 5, y - 10, 0.8);
    }
    stroke(1.5);
  }
}
