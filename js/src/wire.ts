/** The messages between kernel and browser. `widget/wire.py` is the other side. */

/** Left, bottom, right and top, in layout units. */
export type Box = [number, number, number, number];

export type State = "running" | "paused" | "settled" | "stopped" | "failed";

export interface Status {
  state: State;
  error: string | null;
  iterations: number | null;
  progress: number | null;
  repulsion: string | null;
}

/** Its buffer holds each node's size level: 0 to 255 span `radii` in equal ratios. */
export interface GraphMessage {
  kind: "graph";
  nodes: number;
  edges: number;
  parts: number;
  adapter: string;
  /** As fractions of the picture's side. */
  radii: [number, number];
}

/** An even sample of the edges. Buffers: the steps from each source to the next; the targets. */
export interface EdgesMessage {
  kind: "edges";
  part: number;
  count: number;
}

export interface Framing {
  /** Around every node. */
  whole: Box;
  /** Around all but the far debris. */
  body: Box;
}

/** Its buffer holds x, y pairs: float32, or if `coarse` uint16 steps across `framing.whole`. */
export interface FrameMessage {
  kind: "frame";
  number: number;
  /** Counts the calls of `layout()`. */
  epoch: number;
  /** The serial of the last drag that these positions include. */
  dragged: number;
  status: Status;
  coarse: boolean;
  /** Null, with no buffer, when the layout failed before it had positions. */
  framing: Framing | null;
}

export type Message = GraphMessage | EdgesMessage | FrameMessage;

export interface Drag {
  kind: "drag";
  serial: number;
  node: number;
  x: number;
  y: number;
  release: boolean;
}

export type Request =
  { kind: "hello" | "resend" | "play" | "pause" } | { kind: "ack"; number: number } | Drag;

/** The bytes of a received buffer, which may start at any offset, copied only if misaligned. */
function aligned(view: ArrayBufferView, width: number): [ArrayBufferLike, number, number] {
  const { buffer, byteOffset, byteLength } = view;
  return byteOffset % width === 0
    ? [buffer, byteOffset, byteLength / width]
    : [buffer.slice(byteOffset, byteOffset + byteLength), 0, byteLength / width];
}

/** `count` unsigned integers, as wide as the buffer's length makes them. */
export function unsigned(view: ArrayBufferView, count: number): ArrayLike<number> {
  const width = view.byteLength / count;
  if (width === 4) return new Uint32Array(...aligned(view, 4));
  if (width === 2) return new Uint16Array(...aligned(view, 2));
  return new Uint8Array(...aligned(view, 1));
}

/** Writes a part's source, target pairs in a shuffled order, so that any prefix is a fair sample. */
export function decodeEdges(count: number, buffers: ArrayBufferView[], into: Uint32Array): void {
  const steps = unsigned(buffers[0], count);
  const targets = unsigned(buffers[1], count);
  let source = 0;
  let seed = 1;
  for (let edge = 0; edge < count; edge++) {
    source += steps[edge];
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    const slot = Math.floor((seed / 2 ** 32) * (edge + 1));
    into[2 * edge] = into[2 * slot];
    into[2 * edge + 1] = into[2 * slot + 1];
    into[2 * slot] = source;
    into[2 * slot + 1] = targets[edge];
  }
}

export function decodePositions(view: ArrayBufferView, coarse: boolean, whole: Box): Float32Array {
  if (!coarse) return new Float32Array(...aligned(view, 4));
  const steps = new Uint16Array(...aligned(view, 2));
  const [left, bottom, right, top] = whole;
  const positions = new Float32Array(steps.length);
  for (let i = 0; i < steps.length; i += 2) {
    positions[i] = left + (steps[i] / 65535) * (right - left);
    positions[i + 1] = bottom + (steps[i + 1] / 65535) * (top - bottom);
  }
  return positions;
}
