/** Chooses the edges' opacity from how much of the view they would cover. */

import { toPixels, type Viewport } from "../viewport";

const SAMPLE = 4096;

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

/** How many pixels of the view an edge crosses on average. `ends` must be shuffled. */
export function meanLength(ends: Uint32Array, positions: Float32Array, view: Viewport): number {
  const count = Math.min(ends.length / 2, SAMPLE);
  const size = [view.width, view.height];
  const at = (node: number) => toPixels(view, positions[2 * node], positions[2 * node + 1]);
  let total = 0;
  for (let edge = 0; edge < count; edge++) {
    total += visibleLength(at(ends[2 * edge]), at(ends[2 * edge + 1]), size);
  }
  return total / Math.max(count, 1);
}

/** The constants of `tone.glsl` for a view whose pixels lie under `overdraw` edges on average. */
export function exposure(overdraw: number): { knee: number; contrast: number } {
  return { knee: 0.8 + 0.6 * overdraw, contrast: 0.3 + 0.8 / (1 + 8 * overdraw) };
}
