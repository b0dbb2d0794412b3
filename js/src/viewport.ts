/** Where a view looks, and how large things are there. */

import type { Box } from "./wire";

/** A large picture or a close view makes no node grow past this, in CSS pixels. */
export const GROWN_RADIUS = 22;
/** Sizes that are given in pixels hold for a picture whose shorter side is this long. */
const SIDE = 520;
/** Around the nodes of a fitted box. At the sides it clears the toolbar. */
const MARGINS = { x: 38, y: 4 };

/** What a fitted view leaves room for, in pixels. */
export interface Clearance {
  /** What a legend hides at the right. */
  covered: number;
  /** Of the largest node, with the widest halo. */
  radius: number;
}

/** Layout units have y upwards, as in a plot; pixels are CSS pixels, with y downwards. */
export interface Viewport {
  width: number;
  height: number;
  /** The layout point at the centre. */
  x: number;
  y: number;
  /** Pixels per layout unit. */
  scale: number;
}

export function toPixels(view: Viewport, x: number, y: number): [number, number] {
  return [view.width / 2 + (x - view.x) * view.scale, view.height / 2 - (y - view.y) * view.scale];
}

export function toLayout(view: Viewport, x: number, y: number): [number, number] {
  return [view.x + (x - view.width / 2) / view.scale, view.y - (y - view.height / 2) / view.scale];
}

export function countOutside(view: Viewport, positions: Float32Array): number {
  const [reachX, reachY] = [view.width, view.height].map((side) => side / 2 / view.scale);
  let count = 0;
  for (let i = 0; i < positions.length; i += 2) {
    if (Math.abs(positions[i] - view.x) > reachX || Math.abs(positions[i + 1] - view.y) > reachY) {
      count++;
    }
  }
  return count;
}

/** The radius that no node passes, at any zoom; with a `halo`, in a fitted view. */
export function largestRadius([, most]: [number, number], halo = 0): number {
  return Math.max(most * SIDE + halo, GROWN_RADIUS);
}

/** The viewport of this size that just holds `box`. */
export function fit(
  [left, bottom, right, top]: Box,
  width: number,
  height: number,
  { covered, radius }: Clearance = { covered: 0, radius: GROWN_RADIUS },
): Viewport {
  // A small view draws small nodes and gives up some margin, but not what large ones need.
  const inner = (pixels: number, margin: number) =>
    Math.max(pixels - 2 * margin, pixels * 0.7 - 2 * (radius - GROWN_RADIUS), pixels / 3);
  const fitting = Math.min(
    inner(width - covered, MARGINS.x + radius) / (right - left),
    inner(height, MARGINS.y + radius) / (top - bottom),
  );
  const scale = Number.isFinite(fitting) ? fitting : 1;
  const spare = (width - (right - left) * scale) / 2 - MARGINS.x - radius;
  const shift = Math.max(0, Math.min(covered - spare, covered / 2));
  return { width, height, x: (left + right) / 2 + shift / scale, y: (bottom + top) / 2, scale };
}

/**
 * The pixel radii of the smallest and largest node. They grow more slowly than the zoom, so that
 * crowds open up on the way in. `room` is the picture's side in a layout that keeps nodes apart.
 */
export function nodeRadii(
  view: Viewport,
  extent: Box,
  fractions: [number, number],
  room: number | null,
): [number, number] {
  const radius = largestRadius(fractions);
  const zoom = view.scale / fit(extent, view.width, view.height, { covered: 0, radius }).scale;
  const side = Math.min(view.width, view.height) * zoom ** 0.65;
  const [least, most] = fractions;
  const large = Math.min(most * side, radius);
  const small = Math.min(least * side, large * Math.max(least / most, 0.3));
  const apart = (room ?? Infinity) * view.scale;
  return [Math.min(small, least * apart), Math.min(large, most * apart)];
}
