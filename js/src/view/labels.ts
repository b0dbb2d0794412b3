/** Which nodes are labelled, and where: the important ones first, and fewer in a crowd. */

import { PLAIN } from "../model/cast";
import { WORDS } from "../model/edges";
import { type Disc, discOf, type Shot } from "../render/shot";

export const LINE_HEIGHT = 13;
/** With this many square pixels for each node in view, all may be labelled. */
const ROOM = 2500;
/** In a crowd, each cell of this many pixels has one label at most, and only half of them do. */
const CELL = { width: 120, height: 70 };
/** A lone speck is not labelled only because its cell is empty: so many nodes vie for each label. */
const RIVALS = 20;
/** With no more edges than this, a label keeps clear of those of its own node. */
const FEW_EDGES = 1000;
const MOST_SELECTED = 40;
const MOST_LABELS = 1000;
const GAP = 3;

export interface Label {
  node: number;
  text: string;
  left: number;
  top: number;
  width: number;
}

/** The nodes in view that deserve a label, the most deserving first. */
export function candidates(shot: Shot): number[] {
  const { cast, plane, view } = shot;
  const { order, roles, selection } = cast;
  const [reachX, reachY] = [view.width / 2 / view.scale, view.height / 2 / view.scale];
  const { xy } = plane;
  const inView = (node: number) =>
    Math.abs(xy[2 * node] - view.x) < reachX && Math.abs(xy[2 * node + 1] - view.y) < reachY;
  const area = view.width * view.height;
  const roomy = Math.min(area / ROOM, MOST_LABELS);
  const most = Math.min(area / (CELL.width * CELL.height) / 2, MOST_LABELS);
  const all: number[] = [];
  const leaders = new Map<number, number>();
  for (let rank = order.length - 1, seen = 0; rank >= 0; rank--) {
    const node = order[rank];
    if (roles[node] !== PLAIN || !inView(node)) continue;
    seen++;
    if (all.length <= roomy) all.push(node);
    else if (leaders.size >= most || seen > RIVALS * most) break;
    // The cells are fixed to the layout, so that panning does not shuffle the labels.
    const column = Math.floor((xy[2 * node] * view.scale) / CELL.width) & 0x7fff;
    const row = Math.floor((xy[2 * node + 1] * view.scale) / CELL.height) & 0x7fff;
    const cell = (column << 15) | row;
    if (leaders.size < most && !leaders.has(cell)) leaders.set(cell, node);
  }
  const first = selection.nodes.length <= MOST_SELECTED ? selection.nodes.filter(inView) : [];
  return [...new Set([...first, ...(all.length <= roomy ? all : leaders.values())])];
}

function overlap(a: Label, b: Label): boolean {
  const apart = a.left > b.left + b.width + GAP || b.left > a.left + a.width + GAP;
  return !apart && Math.abs(a.top - b.top) < LINE_HEIGHT;
}

function covers({ left, top, width }: Label, { x, y, radius }: Disc): boolean {
  const across = Math.max(left - x, 0, x - left - width);
  const down = Math.max(top + 2 - y, 0, y - top - LINE_HEIGHT + 2);
  return across * across + down * down < radius * radius;
}

/** For each node with edges, how much they are in the way at its right, left, top and bottom. */
function clutter({ cast, plane: { xy } }: Shot): Map<number, number[]> {
  const { words, count } = cast.highlight?.edges ?? cast.edges;
  const sides = new Map<number, number[]>();
  const add = (node: number, x: number, y: number) => {
    const sums = sides.get(node) ?? [0, 0, 0, 0];
    [x, -x, y, -y].forEach((toward, side) => {
      sums[side] += Math.max(toward / (Math.hypot(x, y) || 1) - 0.7, 0);
    });
    sides.set(node, sums);
  };
  for (let edge = 0; edge < count && count <= FEW_EDGES; edge++) {
    const [a, b] = words.subarray(WORDS * edge);
    const [x, y] = [xy[2 * b] - xy[2 * a], xy[2 * b + 1] - xy[2 * a + 1]];
    add(a, x, y);
    add(b, -x, -y);
  }
  return sides;
}

/** Each label goes on the side of its node where it covers the least, and no other label. */
export function place(
  shot: Shot,
  texts: [node: number, text: string][],
  measure: (text: string) => number,
): Label[] {
  const discs = texts.map(([node]) => discOf(shot, node));
  const edges = clutter(shot);
  const placed: Label[] = [];
  texts.forEach(([node, text], at) => {
    const { x, y, radius } = discs[at];
    const width = measure(text);
    const clear = radius + (shot.cast.selection.nodes[0] === node ? 2 * GAP : GAP);
    const sides = [
      [x + clear, y - LINE_HEIGHT / 2],
      [x - clear - width, y - LINE_HEIGHT / 2],
      [x - width / 2, y - clear - LINE_HEIGHT + 2],
      [x - width / 2, y + clear - 1],
    ];
    let best: Label | null = null;
    let fewest = Infinity;
    for (const [side, [left, top]] of sides.entries()) {
      const label = { node, text, left, top, width };
      const cut = left < 0 || left + width > shot.view.width;
      if (cut || top < 0 || top + LINE_HEIGHT > shot.view.height) continue;
      if (placed.some((other) => overlap(label, other))) continue;
      const hidden =
        discs.filter((disc) => covers(label, disc)).length + (edges.get(node)?.[side] ?? 0);
      if (hidden < fewest) [best, fewest] = [label, hidden];
      if (!hidden) break;
    }
    if (best) placed.push(best);
  });
  return placed;
}
