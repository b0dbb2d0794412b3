/** Writes on a view's overlay: the labels of nodes and edges. */

import { memo } from "../memo";
import type { Explorer } from "../model/explorer";
import { codeOf, cssColor } from "../model/style";
import type { Shot } from "../render/shot";
import { inksOf } from "./inks";
import {
  candidates,
  edgeCandidates,
  type Label,
  type Patch,
  place,
  placeOnEdges,
  type Text,
} from "./labels";

const SIZES = { node: 11, edge: 10 };
const LONGEST_LABEL = 32;

let views = 0;

function shortened(text: string): string {
  const letters = [...text];
  return letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL - 1).join("")}…` : text;
}

export class Lettering {
  private readonly view = views++;
  private readonly candidates = memo(candidates);
  private readonly edgeCandidates = memo(edgeCandidates);
  private family = "";
  private size = 0;

  constructor(
    private readonly pen: CanvasRenderingContext2D,
    private readonly explorer: Explorer,
  ) {}

  draw(shot: Shot, covered: Patch[], family: string): void {
    const { pen } = this;
    const { labels, edgeLabels, labelColors, labelSizes } = shot.cast.style;
    const { ink, muted, paper } = inksOf(shot);
    this.family = family;
    this.size = 0;
    pen.lineWidth = 3;
    pen.strokeStyle = paper;
    const sizeOf = (node: number) => labelSizes?.table[codeOf(labelSizes, node)] ?? SIZES.node;
    const ofNodes = labels
      ? place(shot, this.texts(labels, this.candidates(shot), sizeOf), covered)
      : [];
    for (const label of ofNodes) {
      const color =
        labelColors && cssColor(labelColors[shot.theme], codeOf(labelColors, label.item));
      this.write(label, color ?? ink);
    }
    if (!edgeLabels) return;
    const spots = this.edgeCandidates(shot);
    const texts = this.texts(edgeLabels, [...spots.keys()], () => SIZES.edge);
    for (const label of placeOnEdges(shot, texts, spots, ofNodes, covered))
      this.write(label, muted);
  }

  /** Of those `items` whose labels are here. The others are asked for. */
  private texts(known: Map<number, string>, items: number[], sizeOf: (item: number) => number) {
    void this.explorer.fetchLabels(known, items, this.view);
    return items.flatMap((item): Text[] => {
      const [text, size] = [shortened(known.get(item) ?? ""), sizeOf(item)];
      return text ? [{ item, text, size, width: this.width(text, size), height: size + 2 }] : [];
    });
  }

  private width(text: string, size: number): number {
    this.setSize(size);
    return this.pen.measureText(text).width;
  }

  private write({ text, size, left, top, width, height }: Label, color: string): void {
    const at = [left + width / 2, top + height / 2 + 0.5] as const;
    this.setSize(size);
    this.pen.fillStyle = color;
    this.pen.strokeText(text, ...at);
    this.pen.fillText(text, ...at);
  }

  /** Setting a font has the browser parse it. */
  private setSize(size: number): void {
    if (size !== this.size) this.pen.font = `${size}px ${this.family}`;
    this.size = size;
  }
}
