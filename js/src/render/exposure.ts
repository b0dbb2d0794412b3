/** Which edges cross the view, and their opacity from how much of it they would cover. */

import { type EdgeSet, keepEdges, WORDS } from "../model/edges";
import { toPixels, type Viewport } from "../viewport";

const SAMPLE = 4096;
/** How far a loop or an arrowhead can reach from its node, in pixels. */
const RIM = 60;

/** The length of the part of a segment that lies in the view (Liang and Barsky's clipping). */
function visibleLength(from: number[], to: number[], size: number[]): number {
  let enter = 0;
  let leave = 1;
  for (let axis = 0; axis < 2; axis++) {
    const step = to[axis] - from[axis] || Number.EPSILON;
    const low = -from[axis] / step;
    const high = (size[axis] - from[axis]) / step;
    enter = Math.max(enter, Math.min(low, high));
    leave = Math.min(leave, Math.max(low, high));
  }
  return Math.max(leave - enter, 0) * Math.hypot(to[0] - from[0], to[1] - from[1]);
}

/** From a sample: the share of the edges that cross the view, and their length there in pixels. */
export function survey(
  { words, count, loops }: EdgeSet,
  xy: Float32Array,
  view: Viewport,
): { share: number; length: number } {
  const sampled = Math.min(count - loops, SAMPLE);
  const size = [view.width, view.height];
  const at = (node: number) => toPixels(view, xy[2 * node], xy[2 * node + 1]);
  let crossing = 0;
  let total = 0;
  for (let edge = loops; edge < loops + sampled; edge++) {
    const length = visibleLength(at(words[WORDS * edge]), at(words[WORDS * edge + 1]), size);
    crossing += Math.sign(length);
    total += length;
  }
  return { share: crossing / (sampled || 1), length: (total * (count - loops)) / (sampled || 1) };
}

/** Leaves out the edges that lie wholly beyond one side of the view. */
export function cull(edges: EdgeSet, xy: Float32Array, view: Viewport, curvature: number): EdgeSet {
  const [reachX, reachY] = [view.width, view.height].map((side) => (side / 2 + RIM) / view.scale);
  const [left, right] = [view.x - reachX, view.x + reachX];
  const [bottom, top] = [view.y - reachY, view.y + reachY];
  const beyond = (x: number, y: number) =>
    +(x < left) | (+(x > right) << 1) | (+(y < bottom) << 2) | (+(y > top) << 3);
  const sides = new Uint8Array(xy.length / 2);
  for (let node = 0; node < sides.length; node++) {
    sides[node] = beyond(xy[2 * node], xy[2 * node + 1]);
  }
  return keepEdges(edges, (a, b) => {
    const shared = sides[a] & sides[b];
    if (!shared || !curvature) return !shared;
    // A curve lies within the triangle of its ends and its control point.
    const x = (xy[2 * a] + xy[2 * b]) / 2 + curvature * (xy[2 * b + 1] - xy[2 * a + 1]);
    const y = (xy[2 * a + 1] + xy[2 * b + 1]) / 2 - curvature * (xy[2 * b] - xy[2 * a]);
    return !(shared & beyond(x, y));
  });
}

/** The constants of `tone.glsl` for a view whose pixels lie under `overdraw` edges on average. */
export function exposure(overdraw: number): { knee: number; contrast: number } {
  return { knee: 0.8 + 0.6 * overdraw, contrast: 0.3 + 0.8 / (1 + 8 * overdraw) };
}
