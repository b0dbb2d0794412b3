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
export function cull(edges: EdgeSet, xy: Float32Array, view: Viewport): EdgeSet {
  const [reachX, reachY] = [view.width, view.height].map((side) => (side / 2 + RIM) / view.scale);
  const sides = new Uint8Array(xy.length / 2);
  for (let node = 0; node < sides.length; node++) {
    const x = xy[2 * node] - view.x;
    const y = xy[2 * node + 1] - view.y;
    sides[node] =
      +(x < -reachX) | (+(x > reachX) << 1) | (+(y < -reachY) << 2) | (+(y > reachY) << 3);
  }
  return keepEdges(edges, (source, target) => (sides[source] & sides[target]) === 0);
}

/** The constants of `tone.glsl` for a view whose pixels lie under `overdraw` edges on average. */
export function exposure(overdraw: number): { knee: number; contrast: number } {
  return { knee: 0.8 + 0.6 * overdraw, contrast: 0.3 + 0.8 / (1 + 8 * overdraw) };
}
