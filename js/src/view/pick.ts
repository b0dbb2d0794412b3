/** The nodes that are drawn at a pixel, or inside an outline. */

import { HIDDEN } from "../model/cast";
import { radiusOf, type Shot } from "../render/shot";
import { toLayout } from "../viewport";

export type Pixel = [number, number];

const TOLERANCE = 3;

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
