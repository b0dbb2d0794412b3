/** Everything that fixes one picture. */

import type { Cast } from "../model/cast";
import type { Theme } from "../model/style";
import type { Plane } from "../projection";
import { toPixels, type Viewport } from "../viewport";

/** In 3D, the farthest nodes shrink to this share of their size. */
export const FAR_SIZE = 0.65;

export interface Shot {
  cast: Cast;
  plane: Plane;
  view: Viewport;
  /** Of the smallest and largest node, in CSS pixels. */
  radii: [number, number];
  /** Whether the layout has made just enough room for those radii. */
  keepsApart: boolean;
  pixelRatio: number;
  theme: Theme;
}

/** A node as it is drawn, in CSS pixels. */
export interface Disc {
  node: number;
  x: number;
  y: number;
  radius: number;
}

export function radiusAt(level: number, [small, large]: [number, number]): number {
  return small * (large / small) ** (level / 255);
}

export function radiusOf({ cast, plane, radii }: Shot, node: number): number {
  const near = (plane.depth?.nearness[node] ?? 255) / 255;
  return radiusAt(cast.style.nodeSizes.levels[node], radii) * (FAR_SIZE + (1 - FAR_SIZE) * near);
}

export function discOf(shot: Shot, node: number): Disc {
  const { xy } = shot.plane;
  const [x, y] = toPixels(shot.view, xy[2 * node], xy[2 * node + 1]);
  return { node, x, y, radius: radiusOf(shot, node) };
}

/** The pixel at `share` of the way along the edge between two discs. */
export function alongEdge(shot: Shot, from: Disc, to: Disc, share: number): [number, number] {
  const bulge = 2 * shot.cast.style.curvature * share * (1 - share);
  const [across, down] = [to.x - from.x, to.y - from.y];
  return [from.x + share * across - bulge * down, from.y + share * down + bulge * across];
}

/** A test of whether a node's centre is in the view. */
export function viewTest({ plane: { xy }, view }: Shot): (node: number) => boolean {
  const [reachX, reachY] = [view.width / 2 / view.scale, view.height / 2 / view.scale];
  return (node) =>
    Math.abs(xy[2 * node] - view.x) < reachX && Math.abs(xy[2 * node + 1] - view.y) < reachY;
}

/** The width and height in device pixels. */
export function resolutionOf({ view, pixelRatio }: Shot): [number, number] {
  return [Math.round(view.width * pixelRatio), Math.round(view.height * pixelRatio)];
}
