/** The messages between kernel and browser. `widget/wire.py` is the other side. */

/** The least coordinate on each axis and then the greatest, in layout units. */
export type Box = number[];

export type State = "running" | "paused" | "settled" | "stopped" | "failed" | "saved";

export interface Status {
  state: State;
  error: string | null;
  iterations: number | null;
  progress: number | null;
  repulsion: string | null;
  /** While nodes are kept from overlapping, the picture's side in layout units. */
  picture_side: number | null;
}

/** Its buffer holds a byte for each node, which ranks those of equal size. */
export interface GraphMessage {
  kind: "graph";
  nodes: number;
  edges: number;
  /** How many of the edges are sent, and in how many parts. */
  sampled: number;
  parts: number;
  directed: boolean;
  adapter: string;
}

/**
 * Of the sorted edges, the one at `part` and every `parts`th after it. Buffers: the steps from each
 * source to the next; the targets.
 */
export interface EdgesMessage {
  kind: "edges";
  part: number;
  /** The source of its first edge. */
  first: number;
  count: number;
}

/** The place of an array in a message's buffers. */
type Slot = number;

export interface ColorsPart {
  codes: Slot | null;
  light: Slot;
  dark: Slot;
}

export interface ListedPart<Value> {
  codes: Slot | null;
  table: Value[];
}

/** Those of the leading nodes or edges. The rest are asked for. */
export interface LabelsPart {
  items: number[];
  texts: string[];
}

/** The channels whose legends can serve as filters. */
export const PICKABLE = [
  "node_color",
  "node_border_color",
  "node_shape",
  "node_pictogram",
  "node_pictogram_color",
  "node_halo_color",
  "node_label_color",
  "edge_color",
] as const;
export type Pickable = (typeof PICKABLE)[number];

/** The codes that are picked, for the channels that have any. */
export interface Picked {
  picks: Partial<Record<Pickable, number[]>>;
}

export interface Background {
  /** Red, green and blue, up to 255. */
  color: [number, number, number];
  theme: "light" | "dark";
}

export interface Legend {
  channel: Pickable | "node_size" | "node_halo_size" | "edge_size";
  title: string;
  entries: { label: string; code: number; count: number }[];
  ticks: { label: string; code: number }[];
}

/** The parts of `picture/style.py`'s Style that have changed. Masks have a bit for each item. */
export interface StyleMessage {
  kind: "style";
  node_colors?: ColorsPart;
  node_borders?: ColorsPart | null;
  node_markers?: { codes: Slot | null; table: Slot } | null;
  node_sizes?: { levels: Slot; radii: [number, number] };
  border_ratios?: ListedPart<number> | null;
  saturations?: ListedPart<number> | null;
  background?: Background | null;
  label_font?: string | null;
  /** A text, or the RGBA of a square image. */
  pictograms?: ListedPart<string | Slot> | null;
  pictogram_colors?: ColorsPart | null;
  halo_colors?: ColorsPart | null;
  halo_widths?: ListedPart<number> | null;
  node_layers?: Slot | null;
  edge_colors?: ColorsPart | null;
  edge_widths?: ListedPart<number> | null;
  edge_layers?: Slot | null;
  curvature?: number;
  labels?: LabelsPart | null;
  label_colors?: ColorsPart | null;
  label_sizes?: ListedPart<number> | null;
  label_density?: number;
  edge_labels?: LabelsPart | null;
  legends?: Legend[];
  shown_nodes?: Slot | null;
  shown_edges?: Slot | null;
}

/** Its buffer has a bit for each node. */
export type NodesMessage =
  /** `path` has the selected nodes in order, if they are one. */
  | { kind: "selection"; path?: number[] }
  | { kind: "pinned" }
  | { kind: "fly"; epoch: number; serial: number };

/** A layout parameter that the present method uses. */
export interface Setting {
  name: string;
  help: string;
  value: number | boolean | string;
  slider: [number, number];
  logarithmic: boolean;
  choices: string[];
}

export interface SettingsMessage {
  kind: "settings";
  settings: Setting[];
}

export interface Framing {
  /** Around every node. */
  whole: Box;
  /** Around all but the far debris. */
  body: Box;
}

/** Its buffer holds the coordinates: float32, or if `coarse` uint16 steps across `framing.whole`. */
export interface FrameMessage {
  kind: "frame";
  number: number;
  /** Counts the calls of `layout()`. */
  epoch: number;
  /** The serial of the last drag that these positions include. */
  dragged: number;
  /** How many parts of the edges were sent before it. */
  parts: number;
  status: Status;
  coarse: boolean;
  /** Null, with no buffer, when the layout failed before it had positions. */
  framing: Framing | null;
}

export interface Reply {
  kind: "reply";
  id: number;
  answer: unknown;
  error: string | null;
}

/** `generation` rises when the data is replaced, which gives node numbers another meaning. */
export type Message = { generation: number } & (
  | GraphMessage
  | EdgesMessage
  | StyleMessage
  | NodesMessage
  | ({ kind: "picks" } & Picked)
  | SettingsMessage
  | FrameMessage
  | Reply
);

/** A node in words. `label` is empty if it has none. */
export interface Name {
  node: number;
  id: string;
  label: string;
}

export interface Description extends Name {
  attributes: [string, string][];
}

export interface Ends {
  source: number;
  target: number;
}

export interface EdgeDescription {
  ends: Name[];
  attributes: [string, string][];
}

/** What the kernel can be asked, and what it answers. `select` and `pin` come with a bit mask. */
export interface Questions {
  labels: [{ items: number[] }, string[]];
  /** Edges are numbered in their sorted order. */
  edge_labels: [{ items: number[] }, string[]];
  describe: [{ node: number }, Description];
  edge: [Ends, EdgeDescription];
  search: [{ text: string }, Name[]];
  select: [object, null];
  pick: [Picked, null];
  pin: [{ pinned: boolean }, null];
  path: [Ends, null];
  set: [{ name: string; value: Setting["value"] }, null];
  play: [object, null];
  pause: [object, null];
}

export type Question = {
  [Kind in keyof Questions]: { kind: Kind; id: number } & Questions[Kind][0];
}[keyof Questions];

export interface Drag {
  kind: "drag";
  serial: number;
  node: number;
  place: number[];
  release: boolean;
}

export type Request = { generation: number } & (
  | { kind: "hello" | "resend" }
  | { kind: "ack"; number: number }
  | Drag
  | Question
);

/** The bytes of a received buffer, which may start at any offset, copied only if misaligned. */
function aligned(view: ArrayBufferView, width: number): [ArrayBufferLike, number, number] {
  const { buffer, byteOffset, byteLength } = view;
  return byteOffset % width === 0
    ? [buffer, byteOffset, byteLength / width]
    : [buffer.slice(byteOffset, byteOffset + byteLength), 0, byteLength / width];
}

export function bytes(view: ArrayBufferView): Uint8Array {
  return new Uint8Array(...aligned(view, 1));
}

/** `count` unsigned integers, as wide as the buffer's length makes them. */
export function unsigned(view: ArrayBufferView, count: number): ArrayLike<number> {
  const width = view.byteLength / count;
  if (width === 4) return new Uint32Array(...aligned(view, 4));
  if (width === 2) return new Uint16Array(...aligned(view, 2));
  return bytes(view);
}

export function hasBit(bits: Uint8Array, item: number): boolean {
  return ((bits[item >>> 3] >> (item & 7)) & 1) === 1;
}

/** The rising numbers below `count` that pass `test`. */
export function where(count: number, test: (item: number) => boolean): Uint32Array {
  const found = new Uint32Array(count);
  let size = 0;
  for (let item = 0; item < count; item++) if (test(item)) found[size++] = item;
  return found.slice(0, size);
}

export function decodeNodes(view: ArrayBufferView): Uint32Array {
  const bits = bytes(view);
  return where(8 * bits.length, (node) => hasBit(bits, node));
}

export function encodeNodes(nodes: Uint32Array, count: number): Uint8Array {
  const bits = new Uint8Array(Math.ceil(count / 8));
  for (const node of nodes) bits[node >>> 3] |= 1 << (node & 7);
  return bits;
}

export function decodePositions(
  view: ArrayBufferView,
  coarse: boolean,
  whole: Box,
  room = (length: number): Float32Array => new Float32Array(length),
): Float32Array {
  if (!coarse) return new Float32Array(...aligned(view, 4));
  const steps = new Uint16Array(...aligned(view, 2));
  const dim = whole.length / 2;
  const { length } = steps;
  const positions = room(length);
  for (let axis = 0; axis < dim; axis++) {
    const low = whole[axis];
    const step = (whole[dim + axis] - low) / 65535;
    for (let i = axis; i < length; i += dim) positions[i] = low + steps[i] * step;
  }
  return positions;
}
