/** Where a view looks, and how large things are there. */

import type { Box } from "./wire";

/** A node stays this small when the picture is large or the view is close, in CSS pixels. */
const LARGEST_RADIUS = 22;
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

/** The viewport of this size that just holds `box`. */
export function fit([left, bottom, right, top]: Box, width: number, height: number): Viewport {
  const inner = (pixels: number, margin: number) => Math.max(pixels - 2 * margin, pixels * 0.7);
  const scale = Math.min(
    inner(width, MARGINS.x) / (right - left),
    inner(height, MARGINS.y) / (top - bottom),
  );
  return {
    width,
    height,
    x: (left + right) / 2,
    y: (bottom + top) / 2,
    scale: Number.isFinite(scale) ? scale : 1,
  };
}

/**
 * The pixel radii of the smallest and largest node. They grow more slowly than the zoom, so that
 * crowds open up on the way in.
 */
export function nodeRadii(view: Viewport, body: Box, radii: [number, number]): [number, number] {
  const zoom = view.scale / fit(body, view.width, view.height).scale;
  const side = Math.min(view.width, view.height) * zoom ** 0.65;
  const large = Math.min(radii[1] * side, LARGEST_RADIUS);
  return [Math.min(radii[0] * side, large * Math.max(radii[0] / radii[1], 0.3)), large];
}
