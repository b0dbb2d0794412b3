/** Where a view looks, and how large things are there. */

import type { Box } from "./wire";

/** A node stays this small when the picture is large or the view is close, in CSS pixels. */
export const LARGEST_RADIUS = 22;
/** Around a fitted box. At the sides it clears the toolbar. */
const MARGINS = { x: 60, y: 26 };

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

/** The viewport of this size that just holds `box`, left of `covered` pixels at its right. */
export function fit(
  [left, bottom, right, top]: Box,
  width: number,
  height: number,
  covered = 0,
): Viewport {
  const inner = (pixels: number, margin: number) => Math.max(pixels - 2 * margin, pixels * 0.7);
  const fitting = Math.min(
    inner(width - covered, MARGINS.x) / (right - left),
    inner(height, MARGINS.y) / (top - bottom),
  );
  const scale = Number.isFinite(fitting) ? fitting : 1;
  const spare = (width - (right - left) * scale) / 2 - MARGINS.x;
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
  const zoom = view.scale / fit(extent, view.width, view.height).scale;
  const side = Math.min(view.width, view.height) * zoom ** 0.65;
  const [least, most] = fractions;
  const large = Math.min(most * side, LARGEST_RADIUS);
  const small = Math.min(least * side, large * Math.max(least / most, 0.3));
  const apart = (room ?? Infinity) * view.scale;
  return [Math.min(small, least * apart), Math.min(large, most * apart)];
}
