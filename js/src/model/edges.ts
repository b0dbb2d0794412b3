/** Sets of edges, packed as the renderer reads them. */

import type { GraphData } from "./graph";

/** An edge is its source, its target, and a byte each for colour, width, layer and twin flag. */
export const WORDS = 3;

/** Self-loops come first. Any run of the others is a fair sample of them. */
export interface EdgeSet {
  words: Uint32Array;
  count: number;
  loops: number;
}

function coprime(a: number, b: number): boolean {
  return b === 0 ? a === 1 : coprime(b, a % b);
}

/** Those edges of the graph's first `usable` parts that are shown. */
export function packEdges(
  graph: GraphData,
  usable: number,
  colors: Uint8Array | null,
  widths: Uint8Array | null,
  layers: Uint8Array | null,
  isShown: ((edge: number) => boolean) | null,
): EdgeSet {
  const { sources, targets } = graph;
  const { parts } = graph.facts;
  const twins = graph.twins();
  const total = sources.length;
  // A row has one edge of each part. They lie together in memory, and are taken together.
  const rows = total && Math.ceil(total / parts);
  const words = new Uint32Array(WORDS * rows * usable);
  let count = 0;
  const addRow = (row: number, loops: boolean) => {
    const end = Math.min(row * parts + usable, total);
    for (let edge = row * parts; edge < end; edge++) {
      if ((sources[edge] === targets[edge]) !== loops || (isShown && !isShown(edge))) continue;
      const at = WORDS * count++;
      words[at] = sources[edge];
      words[at + 1] = targets[edge];
      words[at + 2] =
        (colors ? colors[edge] : 0) |
        (widths ? widths[edge] << 8 : 0) |
        (layers ? layers[edge] << 16 : 0) |
        (twins ? twins[edge] << 24 : 0);
    }
  };
  for (let row = 0; row < rows; row++) addRow(row, true);
  const loops = count;
  // Steps by the golden ratio spread evenly, and reach every row if coprime with their number.
  let stride = Math.ceil(rows * 0.6180339887);
  while (rows && !coprime(stride, rows)) stride++;
  for (let step = 0, row = 0; step < rows; step++, row = (row + stride) % rows) addRow(row, false);
  return { words: words.subarray(0, WORDS * count), count, loops };
}

export function keepEdges(
  { words, count }: EdgeSet,
  test: (source: number, target: number, looks: number) => boolean,
): EdgeSet {
  let kept = new Uint32Array(WORDS * 1024);
  let size = 0;
  let loops = 0;
  for (let at = 0; at < WORDS * count; at += WORDS) {
    if (!test(words[at], words[at + 1], words[at + 2])) continue;
    if (size === kept.length) {
      const larger = new Uint32Array(4 * size);
      larger.set(kept);
      kept = larger;
    }
    for (let word = 0; word < WORDS; word++) kept[size++] = words[at + word];
    if (words[at] === words[at + 1]) loops++;
  }
  return { words: kept.subarray(0, size), count: size / WORDS, loops };
}

/** The edges of each layer, from the back. */
export function stratified(edges: EdgeSet, layers: Uint8Array | null): EdgeSet[] {
  if (!layers) return [edges];
  const length = 1 + layers.reduce((top, layer) => Math.max(top, layer), 0);
  return Array.from({ length }, (_, layer) =>
    keepEdges(edges, (_a, _b, looks) => ((looks >> 16) & 255) === layer),
  );
}

export const UNREACHED = 255;

/** The steps from the nearest of `starts` to each node, up to `depth`, along edges either way. */
export function stepsFrom(
  { words }: EdgeSet,
  nodes: number,
  starts: Uint32Array,
  depth: number,
): Uint8Array {
  const steps = new Uint8Array(nodes).fill(UNREACHED);
  for (const node of starts) steps[node] = 0;
  for (let level = 0; level < depth; level++) {
    for (let at = 0; at < words.length; at += WORDS) {
      const source = steps[words[at]];
      const target = steps[words[at + 1]];
      if (source === level && target === UNREACHED) steps[words[at + 1]] = level + 1;
      else if (target === level && source === UNREACHED) steps[words[at]] = level + 1;
    }
  }
  return steps;
}
