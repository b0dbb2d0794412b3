/**
 * A layout as one view sees it. A 3D layout is turned and flattened here, orthographically, so
 * that drawing, picking and labelling all work in a plane.
 */

import type { Motion } from "./model/motion";
import { sortByBytes } from "./model/style";
import type { Box, Framing } from "./wire";

/** In radians: about the y axis, and then about the x axis. */
export interface Angles {
  turn: number;
  tilt: number;
}

export const FIRST_ANGLES: Angles = { turn: Math.PI / 6, tilt: Math.PI / 9 };

export interface Plane {
  /** x, y pairs. */
  xy: Float32Array;
  /** The nodes from back to front. */
  order: Uint32Array;
  framing: Framing;
  /** The box that stands for the picture when nodes are sized. It does not change with turning. */
  extent: Box;
  /** In 3D, how far each node is towards the viewer: in layout units, and from 0 to 255. */
  depth: { z: Float32Array; nearness: Uint8Array; middle: number } | null;
}

/** The directions in the layout that point right, up and at the viewer. */
function axes({ turn, tilt }: Angles): number[][] {
  const [sinTurn, cosTurn] = [Math.sin(turn), Math.cos(turn)];
  const [sinTilt, cosTilt] = [Math.sin(tilt), Math.cos(tilt)];
  return [
    [cosTurn, 0, sinTurn],
    [sinTurn * sinTilt, cosTilt, -cosTurn * sinTilt],
    [-sinTurn * cosTilt, sinTilt, cosTurn * cosTilt],
  ];
}

/** From the layout's coordinates to the view's. */
export function turned(angles: Angles, [x, y, z]: number[]): number[] {
  return axes(angles).map((axis) => axis[0] * x + axis[1] * y + axis[2] * z);
}

export function turnedBack(angles: Angles, [x, y, z]: number[]): number[] {
  const [right, up, out] = axes(angles);
  return right.map((_, axis) => right[axis] * x + up[axis] * y + out[axis] * z);
}

/** The box around those of `nodes`, or all, for which `counts` holds. */
export function boxAround(
  values: Float32Array,
  dim: number,
  nodes: Uint32Array | null,
  counts: Uint8Array | null = null,
): Box {
  const box: Box = new Array(2 * dim).fill(0);
  const total = nodes ? nodes.length : values.length / dim;
  for (let axis = 0; axis < dim; axis++) {
    let [low, high] = [Infinity, -Infinity];
    for (let at = 0; at < total; at++) {
      const node = nodes ? nodes[at] : at;
      if (counts && !counts[node]) continue;
      const value = values[dim * node + axis];
      if (value < low) low = value;
      if (value > high) high = value;
    }
    if (low <= high) [box[axis], box[dim + axis]] = [low, high];
  }
  return box;
}

/** `order` is how a flat layout is stacked. */
export function project(
  { positions, dim }: Motion,
  framing: Framing,
  angles: Angles,
  order: Uint32Array,
  levels: Uint8Array,
): Plane {
  if (dim === 2) return { xy: positions, order, framing, extent: framing.body, depth: null };
  const count = positions.length / 3;
  const [right, up, out] = axes(angles);
  const [left, bottom, back, far, top, front] = framing.body;
  const xy = new Float32Array(2 * count);
  const z = new Float32Array(count);
  const inBody = new Uint8Array(count);
  const side = Math.max(far - left, top - bottom, front - back);
  // 16-bit positions lie slightly off, and may fall outside their own box.
  const slack = side / 1000;
  const within = (value: number, low: number, high: number) =>
    value >= low - slack && value <= high + slack;
  for (let node = 0; node < count; node++) {
    const a = positions[3 * node];
    const b = positions[3 * node + 1];
    const c = positions[3 * node + 2];
    xy[2 * node] = right[0] * a + right[2] * c;
    xy[2 * node + 1] = up[0] * a + up[1] * b + up[2] * c;
    z[node] = out[0] * a + out[1] * b + out[2] * c;
    inBody[node] = +(within(a, left, far) && within(b, bottom, top) && within(c, back, front));
  }
  const [farthest, nearest] = boxAround(z, 1, null, inBody);
  const span = Math.max(nearest - farthest, side / 2) || 1;
  const clamped = new Uint8ClampedArray(count);
  for (let node = 0; node < count; node++) clamped[node] = 255 * (1 - (nearest - z[node]) / span);
  const nearness = new Uint8Array(clamped.buffer);
  return {
    xy,
    order: sortByBytes(nearness, levels),
    framing: { whole: boxAround(xy, 2, null), body: boxAround(xy, 2, null, inBody) },
    extent: [0, 0, side, side],
    depth: { z, nearness, middle: (farthest + nearest) / 2 },
  };
}
