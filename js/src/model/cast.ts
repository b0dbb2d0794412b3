/** Which nodes and edges are hidden, dimmed or lit, given the filters and the selection. */

import { memo } from "../memo";
import { hasBit, PICKABLE, type Pickable, where } from "../wire";
import { type EdgeSet, keepEdges, packEdges, stepsFrom, stratified, UNREACHED } from "./edges";
import type { GraphData } from "./graph";
import { partOf, type Style, sortByBytes, stacked } from "./style";

/** A node's role. */
export const HIDDEN = 0;
export const DIMMED = 1;
export const PLAIN = 2;

export interface Selection {
  nodes: Uint32Array;
  /** Whether `nodes` are the steps of a path, in order. */
  isPath: boolean;
}

/** The codes that are picked in the legend. With none, all are shown. */
export type Picks = Record<Pickable, ReadonlySet<number>>;

export interface Highlight {
  nodes: Uint32Array;
  edges: EdgeSet;
  isPath: boolean;
}

export interface Cast {
  graph: GraphData;
  style: Style;
  /** The nodes by rising importance. */
  order: Uint32Array;
  /** From back to front, in a plane. */
  stack: Uint32Array;
  roles: Uint8Array;
  /** The nodes and edges that pass the filters. */
  nodes: Uint32Array;
  edges: EdgeSet;
  /** Those edges by layer, from the back. */
  strata: EdgeSet[];
  selection: Selection;
  highlight: Highlight | null;
}

type Bytes = Uint8Array | null;

function filter(bits: Bytes, codes: Bytes, picked: ReadonlySet<number>) {
  const passes = new Uint8Array(256).fill(picked.size ? 0 : 1);
  for (const code of picked) passes[code] = 1;
  return (item: number) => (!bits || hasBit(bits, item)) && passes[codes ? codes[item] : 0] === 1;
}

const OF_NODES = PICKABLE.filter((channel) => channel.startsWith("node"));

/** With nothing picked the codes do not matter, so a change in them filters nothing again. */
function choices(style: Style, picks: Picks): Bytes[] {
  return OF_NODES.map((channel) => (picks[channel].size && partOf(style, channel)?.codes) || null);
}

function showNodes(graph: GraphData, bits: Bytes, picks: Picks, ...codes: Bytes[]) {
  const tests = OF_NODES.flatMap((channel, at) =>
    picks[channel].size ? [filter(null, codes[at], picks[channel])] : [],
  );
  const nodes = tests.reduce(
    (left, test) => left.filter(test),
    where(graph.facts.nodes, (node) => !bits || hasBit(bits, node)),
  );
  const roles = new Uint8Array(graph.facts.nodes);
  for (const node of nodes) roles[node] = PLAIN;
  return { nodes, roles };
}

function showEdges(
  graph: GraphData,
  usable: number,
  roles: Bytes,
  bits: Bytes,
  colors: Bytes,
  widths: Bytes,
  layers: Bytes,
  picked: ReadonlySet<number>,
): EdgeSet {
  const { sources, targets } = graph;
  const passes = filter(bits, colors, picked);
  const isShown = (edge: number) =>
    passes(edge) && (!roles || (roles[sources[edge]] & roles[targets[edge]]) !== HIDDEN);
  const isFiltered = roles || bits || picked.size;
  return packEdges(graph, usable, colors, widths, layers, isFiltered ? isShown : null);
}

function lightPath(graph: GraphData, edges: EdgeSet, nodes: Uint32Array): Highlight {
  const next = new Int32Array(graph.facts.nodes).fill(-1);
  for (let step = 1; step < nodes.length; step++) next[nodes[step - 1]] = nodes[step];
  const eitherWay = !graph.facts.directed;
  const along = keepEdges(edges, (a, b) => next[a] === b || (eitherWay && next[b] === a));
  return { nodes, edges: along, isPath: true };
}

function lightAround(
  graph: GraphData,
  edges: EdgeSet,
  nodes: Uint32Array,
  depth: number,
): Highlight {
  const steps = stepsFrom(edges, graph.facts.nodes, nodes, depth);
  return {
    nodes: where(steps.length, (node) => steps[node] !== UNREACHED),
    edges: keepEdges(
      edges,
      (a, b) => steps[a] < depth || steps[b] < depth || !(steps[a] | steps[b]),
    ),
    isPath: false,
  };
}

/** A selected node shows even if a filter hides it, so that a search never ends at nothing. */
function light(
  graph: GraphData,
  shown: Uint8Array,
  edges: EdgeSet,
  { nodes, isPath }: Selection,
  depth: number,
): Pick<Cast, "roles" | "highlight"> {
  if (!nodes.length) return { roles: shown, highlight: null };
  const highlight = isPath
    ? lightPath(graph, edges, nodes)
    : lightAround(graph, edges, nodes, depth);
  const roles = new Uint8Array(shown.length);
  for (let node = 0; node < roles.length; node++) if (shown[node]) roles[node] = DIMMED;
  for (const node of highlight.nodes) roles[node] = PLAIN;
  return { roles, highlight };
}

/** A function that casts a scene, and works out again only the parts whose inputs have changed. */
export function caster() {
  const steps = {
    order: memo(sortByBytes),
    stack: memo(stacked),
    nodes: memo(showNodes),
    edges: memo(showEdges),
    strata: memo(stratified),
    light: memo(light),
  };
  return memo(
    (
      graph: GraphData,
      usable: number,
      style: Style,
      picks: Picks,
      selection: Selection,
      depth: number,
    ): Cast => {
      const codes = choices(style, picks);
      const { nodes, roles } = steps.nodes(graph, style.shownNodes, picks, ...codes);
      const edges = steps.edges(
        graph,
        usable,
        nodes.length < roles.length ? roles : null,
        style.shownEdges,
        style.edgeColors?.codes ?? null,
        style.edgeWidths?.codes ?? null,
        style.edgeLayers,
        picks.edge_color,
      );
      const strata = steps.strata(edges, style.edgeLayers);
      const order = steps.order(style.nodeSizes.levels, graph.prominence);
      const lit = steps.light(graph, roles, edges, selection, depth);
      const stack = steps.stack(order, style.nodeLayers);
      return { graph, style, order, stack, nodes, edges, strata, selection, ...lit };
    },
  );
}
