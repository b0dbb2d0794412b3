import type { Shot } from "../render/renderer";
import { toLayout } from "../viewport";

/**
 * Smaller nodes cannot be picked until the view comes closer. They cover all of a large graph,
 * and would leave nowhere to pan from.
 */
const SMALLEST_RADIUS = 2.5;
const TOLERANCE = 2;

export function radiusOf(level: number, { radii: [small, large] }: Shot): number {
  return small * (large / small) ** (level / 255);
}

/** The topmost node under a pixel, or else the nearest within reach, or null. */
export function pick(
  { order, levels }: { order: Uint32Array; levels: Uint8Array },
  positions: Float32Array,
  shot: Shot,
  pixel: [number, number],
): number | null {
  const [x, y] = toLayout(shot.view, ...pixel);
  const radii = Array.from({ length: 256 }, (_, level) => radiusOf(level, shot));
  let nearest: number | null = null;
  let reach = TOLERANCE;
  for (let rank = order.length - 1; rank >= 0; rank--) {
    const node = order[rank];
    const radius = radii[levels[node]];
    if (radius < SMALLEST_RADIUS) break;
    const distance = Math.sqrt((positions[2 * node] - x) ** 2 + (positions[2 * node + 1] - y) ** 2);
    const gap = distance * shot.view.scale - radius;
    if (gap <= 0) return node;
    if (gap < reach) [nearest, reach] = [node, gap];
  }
  return nearest;
}
