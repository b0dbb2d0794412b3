/** Writes on a view's overlay: pictograms, and the labels of nodes and edges. */

import { memo } from "../memo";
import { PLAIN } from "../model/cast";
import type { Explorer } from "../model/explorer";
import { codeOf, cssColor } from "../model/style";
import { type Disc, discOf, radiusOf, type Shot, viewTest } from "../render/shot";
import {
  candidates,
  edgeCandidates,
  type Label,
  type Patch,
  place,
  placeOnEdges,
  type Text,
} from "./labels";

const INKS = {
  light: { ink: "#1c2330", muted: "#5b6472", paper: "rgb(255 255 255 / 0.85)" },
  dark: { ink: "#eef1f6", muted: "#a9b1bf", paper: "rgb(17 17 17 / 0.85)" },
};
const SIZES = { node: 11, edge: 10 };
const LONGEST_LABEL = 32;
const MOST_PICTOGRAMS = 500;
/** For a pictogram. */
const LEAST_RADIUS = 4;

let views = 0;

export function inksOf({ theme, cast }: Shot) {
  const own = cast.style.background?.color.join(" ");
  return own ? { ...INKS[theme], paper: `rgb(${own} / 0.85)` } : INKS[theme];
}

function shortened(text: string): string {
  const letters = [...text];
  return letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL - 1).join("")}…` : text;
}

/** The lit nodes in view that are large enough, and whose middle no other one hides. */
function bearers(shot: Shot): Disc[] {
  const { order } = shot.plane;
  const inView = viewTest(shot);
  const large: Disc[] = [];
  for (let rank = order.length - 1; rank >= 0 && large.length < MOST_PICTOGRAMS; rank--) {
    const node = order[rank];
    if (shot.cast.roles[node] !== PLAIN || !inView(node)) continue;
    if (radiusOf(shot, node) >= LEAST_RADIUS) large.push(discOf(shot, node));
  }
  const hides = (front: Disc, { x, y, radius }: Disc) =>
    (x - front.x) ** 2 + (y - front.y) ** 2 < (front.radius + radius / 4) ** 2;
  return large.filter((disc, at) => large.findIndex((front) => hides(front, disc)) === at);
}

function pictogramInk({ cast, theme }: Shot, node: number): string {
  const { pictogramColors: own, nodeColors } = cast.style;
  if (own?.[theme][4 * codeOf(own, node) + 3]) return cssColor(own[theme], codeOf(own, node));
  const [red, green, blue] = nodeColors[theme].subarray(4 * codeOf(nodeColors, node));
  return 0.3 * red + 0.59 * green + 0.11 * blue > 150 ? INKS.light.ink : "white";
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

  draw(shot: Shot, toolbar: Patch): void {
    const { pen } = this;
    const { labels, edgeLabels, labelColors, labelSizes, labelFont } = shot.cast.style;
    const { ink, muted, paper } = inksOf(shot);
    const usual = getComputedStyle(pen.canvas).fontFamily;
    this.family = labelFont ? `${CSS.escape(labelFont)}, ${usual}` : usual;
    this.size = 0;
    pen.textBaseline = "middle";
    pen.textAlign = "center";
    this.drawPictograms(shot);

    pen.lineWidth = 3;
    pen.strokeStyle = paper;
    const sizeOf = (node: number) => labelSizes?.table[codeOf(labelSizes, node)] ?? SIZES.node;
    const ofNodes = labels
      ? place(shot, this.texts(labels, this.candidates(shot), sizeOf), toolbar)
      : [];
    for (const label of ofNodes) {
      const color =
        labelColors && cssColor(labelColors[shot.theme], codeOf(labelColors, label.item));
      this.write(label, color ?? ink);
    }
    if (!edgeLabels) return;
    const spots = this.edgeCandidates(shot);
    const texts = this.texts(edgeLabels, [...spots.keys()], () => SIZES.edge);
    for (const label of placeOnEdges(shot, texts, spots, ofNodes, toolbar))
      this.write(label, muted);
  }

  private drawPictograms(shot: Shot): void {
    const { pen } = this;
    const { pictograms, nodeMarkers } = shot.cast.style;
    if (!pictograms || shot.radii[1] < LEAST_RADIUS) return;
    pen.imageSmoothingQuality = "high";
    for (const { node, x, y, radius } of bearers(shot).reverse()) {
      const pictogram = pictograms.table[codeOf(pictograms, node)];
      if (!pictogram) continue;
      const sides = (nodeMarkers?.table[codeOf(nodeMarkers, node)] ?? 0) >> 1;
      const room = radius * (sides ? Math.cos(Math.PI / sides) : 1);
      if (typeof pictogram !== "string") {
        pen.drawImage(pictogram, x - room, y - room, 2 * room, 2 * room);
        continue;
      }
      const shrink = (1.4 * room) / Math.max(this.width(pictogram, SIZES.node), SIZES.node);
      pen.fillStyle = pictogramInk(shot, node);
      pen.save();
      pen.transform(shrink, 0, 0, shrink, x, y);
      pen.fillText(pictogram, 0, 0.5);
      pen.restore();
    }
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
