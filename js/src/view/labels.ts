/** Which nodes and edges are labelled, and where: the important ones first, and fewer in a crowd. */

import { PLAIN } from "../model/cast";
import { WORDS } from "../model/edges";
import { alongEdge, type Disc, discOf, type Shot, viewTest } from "../render/shot";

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
/** As a share of a node's radius. */
const CORE = 0.7;
/** Of a label at a corner, where covering a node costs 1. */
const CORNER_COST = 0.8;

/** Where more edges than this are in view, none is labelled. */
const LABELLED_EDGES = 200;
/** Looking through more for those in view would hold up each frame. */
const MOST_SEARCHED_EDGES = 2_000_000;
/** Where an edge's label may be; and that of one of a two-way pair, which is nearer its arrow. */
const ALONG = [
  [0.5, 0.38, 0.62],
  [0.66, 0.76, 0.56],
];

/** The words of a node or an edge, and the room that they need. */
export interface Text {
  item: number;
  text: string;
  size: number;
  width: number;
  height: number;
}

/** A rectangle of the view, in CSS pixels. */
export type Patch = Record<"left" | "top" | "width" | "height", number>;

export type Label = Text & Patch;

/** The nodes in view that deserve a label, the most deserving first. */
export function candidates(shot: Shot): number[] {
  const { cast, plane, view } = shot;
  const { order, roles, selection } = cast;
  const { xy } = plane;
  const inView = viewTest(shot);
  const density = cast.style.labelDensity;
  const cells = view.scale * Math.sqrt(density);
  const area = view.width * view.height * density;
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
    const column = Math.floor((xy[2 * node] * cells) / CELL.width) & 0x7fff;
    const row = Math.floor((xy[2 * node + 1] * cells) / CELL.height) & 0x7fff;
    const cell = (column << 15) | row;
    if (leaders.size < most && !leaders.has(cell)) leaders.set(cell, node);
  }
  const first = selection.nodes.length <= MOST_SELECTED ? selection.nodes.filter(inView) : [];
  return [...new Set([...first, ...(all.length <= roomy ? all : leaders.values())])];
}

/** The edges whose middles are in view, by their numbers, with the places for each one's label. */
export function edgeCandidates(shot: Shot): Map<number, [number, number][]> {
  const { cast, plane, view } = shot;
  const { xy } = plane;
  const { words, count, loops } = cast.highlight?.edges ?? cast.edges;
  const { curvature, labelDensity } = cast.style;
  const found = new Map<number, [number, number][]>();
  if (!cast.graph.complete || count > MOST_SEARCHED_EDGES) return found;
  const most = Math.min(LABELLED_EDGES * labelDensity, MOST_LABELS);
  const [reachX, reachY] = [view.width / view.scale, view.height / view.scale];
  for (let at = WORDS * loops, seen = 0; at < WORDS * count; at += WORDS) {
    const a = 2 * words[at];
    const b = 2 * words[at + 1];
    if (Math.abs(xy[a] + xy[b] + curvature * (xy[b + 1] - xy[a + 1]) - 2 * view.x) > reachX)
      continue;
    if (Math.abs(xy[a + 1] + xy[b + 1] - curvature * (xy[b] - xy[a]) - 2 * view.y) > reachY)
      continue;
    if (++seen > most) return new Map();
    const [from, to] = [discOf(shot, a / 2), discOf(shot, b / 2)];
    if (Math.hypot(to.x - from.x, to.y - from.y) < from.radius + to.radius + 8 * GAP) continue;
    const spots = ALONG[words[at + 2] >> 24].map((share) => alongEdge(shot, from, to, share));
    found.set(cast.graph.numberOf(from.node, to.node), spots);
  }
  return found;
}

function overlap(a: Patch, b: Patch): boolean {
  const apart = a.left > b.left + b.width + GAP || b.left > a.left + a.width + GAP;
  return !apart && a.top < b.top + b.height && b.top < a.top + a.height;
}

function covers({ left, top, width, height }: Label, { x, y, radius }: Disc): boolean {
  const across = Math.max(left - x, 0, x - left - width);
  const down = Math.max(top + 2 - y, 0, y - top - height + 2);
  return across * across + down * down < radius * radius;
}

function fits(label: Label, { view }: Shot, covered: Patch[], placed: Label[]): boolean {
  const { left, top, width, height } = label;
  const cut = left < 0 || top < 0 || left + width > view.width || top + height > view.height;
  const meets = (other: Patch) => overlap(label, other);
  return !cut && !covered.some(meets) && !placed.some(meets);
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

/** The left and top of a label at a disc's right, left, top and bottom, and then at its corners. */
function spotsAround({ x, y }: Disc, clear: number, { width, height }: Text): number[][] {
  const slant = 0.7 * clear;
  const corners = [y - slant - height + 2, y + slant - 1].flatMap((top) => [
    [x + slant, top],
    [x - slant - width, top],
  ]);
  return [
    [x + clear, y - height / 2],
    [x - clear - width, y - height / 2],
    [x - width / 2, y - clear - height + 2],
    [x - width / 2, y + clear - 1],
    ...corners,
  ];
}

/**
 * Each label goes beside its node, where it covers the least. It covers no other label, and not
 * the core of a node whose text comes earlier, which it would seem to name.
 */
export function place(shot: Shot, texts: Text[], covered: Patch[]): Label[] {
  const discs = texts.map(({ item }) => discOf(shot, item));
  const cores = discs.map((disc) => ({ ...disc, radius: CORE * disc.radius }));
  const edges = clutter(shot);
  const placed: Label[] = [];
  texts.forEach((text, at) => {
    const disc = discs[at];
    const clear = disc.radius + (shot.cast.selection.nodes[0] === text.item ? 2 * GAP : GAP);
    let best: Label | null = null;
    let least = Infinity;
    for (const [side, [left, top]] of spotsAround(disc, clear, text).entries()) {
      const label = { ...text, left, top };
      if (!fits(label, shot, covered, placed)) continue;
      if (cores.some((core, rank) => rank < at && covers(label, core))) continue;
      const cost =
        discs.filter((other) => covers(label, other)).length +
        (side < 4 ? (edges.get(text.item)?.[side] ?? 0) : CORNER_COST);
      if (cost < least) [best, least] = [label, cost];
      if (!cost) break;
    }
    if (best) placed.push(best);
  });
  return placed;
}

/** Each label goes on the first of its edge's `spots` where it covers no label and no such node. */
export function placeOnEdges(
  shot: Shot,
  texts: Text[],
  spots: Map<number, [number, number][]>,
  ofNodes: Label[],
  covered: Patch[],
): Label[] {
  const placed = [...ofNodes];
  const discs = ofNodes.map(({ item }) => discOf(shot, item));
  for (const text of texts) {
    const label = spots
      .get(text.item)
      ?.map(([x, y]) => ({ ...text, left: x - text.width / 2, top: y - text.height / 2 }))
      .find((one) => fits(one, shot, covered, placed) && !discs.some((disc) => covers(one, disc)));
    if (label) placed.push(label);
  }
  return placed.slice(ofNodes.length);
}
