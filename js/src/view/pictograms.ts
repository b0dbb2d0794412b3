/** Symbols and images inside nodes, on a view's overlay. */

import { traceForm } from "../forms";
import { PLAIN } from "../model/cast";
import { codeOf, cssColor } from "../model/style";
import { type Disc, discOf, radiusOf, type Shot, viewTest } from "../render/shot";
import { INKS } from "./inks";

const MOST_PICTOGRAMS = 500;
const LEAST_RADIUS = 4;
/** Of the font, which is then scaled to each node. */
const SIZE = 11;

/** The lit nodes in view that are large enough, from front to back. */
function bearers(shot: Shot): Disc[] {
  const { order } = shot.plane;
  const inView = viewTest(shot);
  const large: Disc[] = [];
  for (let rank = order.length - 1; rank >= 0 && large.length < MOST_PICTOGRAMS; rank--) {
    const node = order[rank];
    if (shot.cast.roles[node] !== PLAIN || !inView(node)) continue;
    if (radiusOf(shot, node) >= LEAST_RADIUS) large.push(discOf(shot, node));
  }
  return large;
}

function inkOf({ cast, theme }: Shot, node: number): string {
  const { pictogramColors: own, nodeColors } = cast.style;
  if (own?.[theme][4 * codeOf(own, node) + 3]) return cssColor(own[theme], codeOf(own, node));
  const [red, green, blue] = nodeColors[theme].subarray(4 * codeOf(nodeColors, node));
  return 0.3 * red + 0.59 * green + 0.11 * blue > 150 ? INKS.light.ink : "white";
}

/** On a clear canvas, since each node erases what was drawn behind it. */
export function drawPictograms(pen: CanvasRenderingContext2D, shot: Shot, family: string): void {
  const { pictograms, nodeMarkers } = shot.cast.style;
  if (!pictograms || shot.radii[1] < LEAST_RADIUS) return;
  pen.save();
  pen.imageSmoothingQuality = "high";
  pen.font = `${SIZE}px ${family}`;
  for (const { node, x, y, radius } of bearers(shot).reverse()) {
    const form = nodeMarkers?.table[codeOf(nodeMarkers, node)] ?? 0;
    pen.globalCompositeOperation = "destination-out";
    pen.fillStyle = "black";
    pen.beginPath();
    traceForm(pen, form, x, y, radius);
    pen.fill();
    pen.globalCompositeOperation = "source-over";

    const pictogram = pictograms.table[codeOf(pictograms, node)];
    if (!pictogram) continue;
    const room = radius * (form ? Math.cos(Math.PI / (form >> 1)) : 1);
    if (typeof pictogram !== "string") {
      pen.drawImage(pictogram, x - room, y - room, 2 * room, 2 * room);
      continue;
    }
    const shrink = (1.4 * room) / Math.max(pen.measureText(pictogram).width, SIZE);
    pen.fillStyle = inkOf(shot, node);
    pen.save();
    pen.transform(shrink, 0, 0, shrink, x, y);
    pen.fillText(pictogram, 0, 0.5);
    pen.restore();
  }
  pen.restore();
}
