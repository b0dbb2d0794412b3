/** How nodes and edges look. A part that has not changed stays the same object. */

import {
  type Background,
  bytes,
  type ColorsPart,
  type LabelsPart,
  type Legend,
  type ListedPart,
  type Pickable,
  type StyleMessage,
  unsigned,
} from "../wire";

export type Theme = "light" | "dark";

/** `codes` are each item's place in a table. Null stands for place 0. */
export interface Coded {
  codes: Uint8Array | null;
}

/** Each theme's table has rows of red, green, blue and alpha. */
export type Colors = Coded & Record<Theme, Uint8Array>;

/** In CSS pixels, or shares from 0 to 1. */
export type Lengths = Coded & { table: Float32Array };

/** `picture/style.py` says what each part means. */
export interface Style {
  nodeColors: Colors;
  nodeBorders: Colors | null;
  borderRatios: Lengths | null;
  saturations: Lengths | null;
  background: Background | null;
  /** `table` has twice the number of sides, plus one if a side is on top; 0 for a circle. */
  nodeMarkers: (Coded & { table: Uint8Array }) | null;
  pictograms: (Coded & { table: (string | OffscreenCanvas)[] }) | null;
  pictogramColors: Colors | null;
  /** Levels 0 to 255 span `radii`, which are fractions of the picture's side, in equal ratios. */
  nodeSizes: { levels: Uint8Array; radii: [number, number] };
  haloColors: Colors | null;
  haloWidths: Lengths | null;
  nodeLayers: ArrayLike<number> | null;
  edgeColors: Colors | null;
  edgeWidths: Lengths | null;
  edgeLayers: Uint8Array | null;
  curvature: number;
  /** Those known so far, by node or edge; null if there are none. */
  labels: Map<number, string> | null;
  edgeLabels: Map<number, string> | null;
  labelColors: Colors | null;
  labelSizes: Lengths | null;
  labelDensity: number;
  labelFont: string | null;
  legends: Legend[];
  /** A bit for each item; null shows all. */
  shownNodes: Uint8Array | null;
  shownEdges: Uint8Array | null;
}

export const BORDER_RATIO = 0.35;
export const HALO = { width: 6, opacity: 0.3 };

export function widestHalo({ haloColors, haloWidths }: Style): number {
  return haloWidths ? Math.max(...haloWidths.table) : haloColors ? HALO.width : 0;
}

function squareImage(rgba: Uint8Array): OffscreenCanvas {
  const side = Math.sqrt(rgba.length / 4);
  const canvas = new OffscreenCanvas(side, side);
  canvas.getContext("2d")?.putImageData(new ImageData(Uint8ClampedArray.from(rgba), side), 0, 0);
  return canvas;
}

export function decodeStyle(message: StyleMessage, buffers: ArrayBufferView[]): Partial<Style> {
  const array = (slot: number) => bytes(buffers[slot]);
  const coded = ({ codes }: { codes: number | null }) => ({
    codes: codes === null ? null : array(codes),
  });
  const colors = (part: ColorsPart) => ({
    ...coded(part),
    light: array(part.light),
    dark: array(part.dark),
  });
  const lengths = (part: ListedPart<number>) => ({
    ...coded(part),
    table: new Float32Array(part.table),
  });
  const labels = ({ items, texts }: LabelsPart) =>
    new Map(items.map((item, at) => [item, texts[at]]));
  const style: Partial<Style> = {};
  function take<Name extends keyof Style, Part>(
    name: Name,
    part: Part | null | undefined,
    decode: (part: Part) => Style[Name],
  ): void {
    if (part !== undefined) style[name] = (part === null ? null : decode(part)) as Style[Name];
  }
  take("nodeColors", message.node_colors, colors);
  take("nodeBorders", message.node_borders, colors);
  take("borderRatios", message.border_ratios, lengths);
  take("saturations", message.saturations, lengths);
  take("background", message.background, (it) => it);
  take("labelFont", message.label_font, String);
  take("nodeMarkers", message.node_markers, (it) => ({ ...coded(it), table: array(it.table) }));
  take("pictograms", message.pictograms, (it) => ({
    ...coded(it),
    table: it.table.map((one) => (typeof one === "string" ? one : squareImage(array(one)))),
  }));
  take("pictogramColors", message.pictogram_colors, colors);
  take("nodeSizes", message.node_sizes, (it) => ({ ...it, levels: array(it.levels) }));
  take("haloColors", message.halo_colors, colors);
  take("haloWidths", message.halo_widths, lengths);
  take("nodeLayers", message.node_layers, (it) =>
    unsigned(buffers[it], buffers[it].byteLength / 4),
  );
  take("edgeColors", message.edge_colors, colors);
  take("edgeWidths", message.edge_widths, lengths);
  take("edgeLayers", message.edge_layers, array);
  take("curvature", message.curvature, Number);
  take("labels", message.labels, labels);
  take("edgeLabels", message.edge_labels, labels);
  take("labelColors", message.label_colors, colors);
  take("labelSizes", message.label_sizes, lengths);
  take("labelDensity", message.label_density, Number);
  take("legends", message.legends, (it) => it);
  take("shownNodes", message.shown_nodes, array);
  take("shownEdges", message.shown_edges, array);
  return style;
}

/** The part whose codes a legend's entries stand for. */
export function partOf(style: Style, channel: Pickable): Coded | Colors | null {
  return {
    node_color: style.nodeColors,
    node_border_color: style.nodeBorders,
    node_shape: style.nodeMarkers,
    node_pictogram: style.pictograms,
    node_pictogram_color: style.pictogramColors,
    node_halo_color: style.haloColors,
    node_label_color: style.labelColors,
    edge_color: style.edgeColors,
  }[channel];
}

export function codeOf(part: Coded, item: number): number {
  return part.codes ? part.codes[item] : 0;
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

/** The nodes of `order` by rising layer, and otherwise as they were. */
export function stacked(order: Uint32Array, layers: ArrayLike<number> | null): Uint32Array {
  if (!layers) return order;
  const starts = new Uint32Array(order.length + 1);
  for (const node of order) starts[layers[node] + 1]++;
  for (let layer = 1; layer < starts.length; layer++) starts[layer] += starts[layer - 1];
  const stack = new Uint32Array(order.length);
  for (const node of order) stack[starts[layers[node]]++] = node;
  return stack;
}
