/** How nodes and edges look. A part that has not changed stays the same object. */

import { bytes, type ColorsPart, type Legend, type StyleMessage } from "../wire";

export type Theme = "light" | "dark";

/** `codes` are rows of each theme's table of red, green, blue and alpha. Null stands for row 0. */
export type Colors = { codes: Uint8Array | null } & Record<Theme, Uint8Array>;

export interface Style {
  nodeColors: Colors;
  nodeBorders: Colors | null;
  /** `table` has twice the number of sides, plus one if a side is on top; 0 for a circle. */
  nodeMarkers: { codes: Uint8Array | null; table: Uint8Array } | null;
  /** Levels 0 to 255 span `radii`, which are fractions of the picture's side, in equal ratios. */
  nodeSizes: { levels: Uint8Array; radii: [number, number] };
  edgeColors: Colors | null;
  /** `table` is in CSS pixels. */
  edgeWidths: { codes: Uint8Array | null; table: Float32Array } | null;
  /** Those known so far, by node; null if the nodes have none. */
  labels: Map<number, string> | null;
  legends: Legend[];
  /** A bit for each item; null shows all. */
  shownNodes: Uint8Array | null;
  shownEdges: Uint8Array | null;
}

export function decodeStyle(message: StyleMessage, buffers: ArrayBufferView[]): Partial<Style> {
  const array = (slot: number) => bytes(buffers[slot]);
  const optional = (slot: number | null) => (slot === null ? null : array(slot));
  const colors = ({ codes, light, dark }: ColorsPart): Colors => ({
    codes: optional(codes),
    light: array(light),
    dark: array(dark),
  });
  const { node_colors, node_sizes, edge_colors, edge_widths, labels, legends } = message;
  const style: Partial<Style> = {};
  if (node_colors) style.nodeColors = colors(node_colors);
  const { node_borders, node_markers } = message;
  if (node_borders !== undefined) style.nodeBorders = node_borders && colors(node_borders);
  if (node_markers !== undefined) {
    style.nodeMarkers = node_markers && {
      codes: optional(node_markers.codes),
      table: array(node_markers.table),
    };
  }
  if (node_sizes) style.nodeSizes = { ...node_sizes, levels: array(node_sizes.levels) };
  if (edge_colors !== undefined) style.edgeColors = edge_colors && colors(edge_colors);
  if (edge_widths !== undefined) {
    style.edgeWidths = edge_widths && {
      codes: optional(edge_widths.codes),
      table: new Float32Array(edge_widths.table),
    };
  }
  if (labels !== undefined) {
    style.labels = labels && new Map(labels.nodes.map((node, at) => [node, labels.texts[at]]));
  }
  if (legends) style.legends = legends;
  if (message.shown_nodes !== undefined) style.shownNodes = optional(message.shown_nodes);
  if (message.shown_edges !== undefined) style.shownEdges = optional(message.shown_edges);
  return style;
}

export function cssColor(table: Uint8Array, code: number): string {
  const [red, green, blue, alpha] = table.subarray(4 * code);
  return `rgb(${red} ${green} ${blue} / ${alpha / 255})`;
}

/** The nodes by rising `major` byte, then `minor` byte, then number. */
export function sortByBytes(major: Uint8Array, minor: Uint8Array): Uint32Array {
  const starts = new Uint32Array(65537);
  for (let node = 0; node < major.length; node++) starts[256 * major[node] + minor[node] + 1]++;
  for (let key = 1; key < starts.length; key++) starts[key] += starts[key - 1];
  const order = new Uint32Array(major.length);
  for (let node = 0; node < major.length; node++) {
    order[starts[256 * major[node] + minor[node]]++] = node;
  }
  return order;
}
