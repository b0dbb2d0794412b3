/** What is drawn at a pixel, or inside an outline. */

import { HIDDEN } from "../model/cast";
import { WORDS } from "../model/edges";
import { radiusOf, type Shot } from "../render/shot";
import { toLayout } from "../viewport";
import type { Ends } from "../wire";

export type Pixel = [number, number];

const TOLERANCE = 3;
/** Among more, the pointer would always be on one. */
const MOST_PICKED_EDGES = 5000;
/** Of a larger graph, the kernel would take seconds to make the table of edges. */
const MOST_DESCRIBED_EDGES = 2_000_000;

/** The topmost node under a pixel, or else the nearest within reach, or null. */
export function pick(shot: Shot, pixel: Pixel): number | null {
  const { cast, plane, view } = shot;
  const { xy, order } = plane;
  const [x, y] = toLayout(view, ...pixel);
  const farthest = (shot.radii[1] + TOLERANCE) / view.scale;
  let nearest: number | null = null;
  let best = Infinity;
  for (let rank = order.length - 1; rank >= 0; rank--) {
    const node = order[rank];
    const across = xy[2 * node] - x;
    if (Math.abs(across) > farthest || cast.roles[node] === HIDDEN) continue;
    const up = xy[2 * node + 1] - y;
    const gap = Math.sqrt(across * across + up * up) * view.scale - radiusOf(shot, node);
    if (gap > TOLERANCE) continue;
    // Lit nodes are drawn over dimmed ones.
    const demerit = gap > 0 ? gap : -cast.roles[node];
    if (demerit < best) [nearest, best] = [node, demerit];
  }
  return nearest;
}

/** The nearest of the lit edges within reach, or of all while none is lit; or null. */
export function pickEdge({ cast, plane: { xy }, view }: Shot, pixel: Pixel): Ends | null {
  const { words, count, loops } = cast.highlight?.edges ?? cast.edges;
  if (count > MOST_PICKED_EDGES || cast.graph.facts.edges > MOST_DESCRIBED_EDGES) return null;
  const [x, y] = toLayout(view, ...pixel);
  const { curvature } = cast.style;
  let nearest: Ends | null = null;
  let best = TOLERANCE;
  for (let at = WORDS * loops; at < WORDS * count; at += WORDS) {
    const [source, target] = [words[at], words[at + 1]];
    const [fromX, fromY] = [xy[2 * source], xy[2 * source + 1]];
    const [spanX, spanY] = [xy[2 * target] - fromX, xy[2 * target + 1] - fromY];
    const length = Math.hypot(spanX, spanY);
    const along = ((x - fromX) * spanX + (y - fromY) * spanY) / length;
    const right = ((x - fromX) * spanY - (y - fromY) * spanX) / length;
    if (!(along > 0 && along < length)) continue;
    const share = along / length;
    const bulge = 2 * curvature * along * (1 - share);
    const aside = ((right - bulge) * view.scale) / Math.hypot(1, 2 * curvature * (1 - 2 * share));
    // The two straight edges of a two-way pair each keep to their right.
    const gap = Math.abs(aside - (curvature ? 0 : words[at + 2] >> 24));
    if (gap < best) [nearest, best] = [{ source, target }, gap];
  }
  return nearest;
}

/** The shown nodes inside a closed outline, by the even-odd rule. */
export function enclosed({ cast, plane: { xy }, view }: Shot, outline: Pixel[]): Uint32Array {
  // Where the outline crosses each row of pixels, so that a long one costs no more for each node.
  const crossings: number[][] = Array.from({ length: Math.ceil(view.height) }, () => []);
  outline.forEach(([x, y], at) => {
    const [nextX, nextY] = outline[(at + 1) % outline.length];
    const end = Math.min(Math.max(y, nextY) - 0.5, crossings.length);
    for (let row = Math.max(Math.ceil(Math.min(y, nextY) - 0.5), 0); row < end; row++) {
      crossings[row].push(x + ((row + 0.5 - y) / (nextY - y)) * (nextX - x));
    }
  });
  return cast.nodes.filter((node) => {
    const x = view.width / 2 + (xy[2 * node] - view.x) * view.scale;
    const row = Math.floor(view.height / 2 - (xy[2 * node + 1] - view.y) * view.scale);
    if (row < 0 || row >= crossings.length) return false;
    let inside = false;
    for (const crossing of crossings[row]) if (crossing < x) inside = !inside;
    return inside;
  });
}
