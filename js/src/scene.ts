/** What there is to draw: the graph and its newest positions, shared by all views of a widget. */

import { GLIDE_MS, glide } from "./easing";
import {
  decodeEdges,
  decodePositions,
  type EdgesMessage,
  type FrameMessage,
  type GraphMessage,
  unsigned,
} from "./wire";

/** Layouts this small settle within a few frames, and would jump if they did not glide. */
const MOST_GLIDING_NODES = 5000;

export class GraphData {
  /** Each node's size level, 0 to 255. */
  readonly levels: Uint8Array;
  /** The nodes by rising size, which is the order of drawing. */
  readonly order: Uint32Array;
  /** Source, target pairs, of which the first `received` have arrived. */
  readonly ends: Uint32Array;
  received = 0;
  private readonly parts = new Set<number>();

  constructor(
    readonly facts: GraphMessage,
    levels: ArrayBufferView,
  ) {
    this.levels = new Uint8Array(unsigned(levels, facts.nodes));
    this.order = sortByLevel(this.levels);
    this.ends = new Uint32Array(2 * facts.edges);
  }

  get complete(): boolean {
    return this.parts.size === this.facts.parts;
  }

  addEdges({ part, count }: EdgesMessage, buffers: ArrayBufferView[]): void {
    if (this.parts.has(part)) return;
    this.parts.add(part);
    decodeEdges(count, buffers, this.ends.subarray(2 * this.received));
    this.received += count;
  }
}

function sortByLevel(levels: Uint8Array): Uint32Array {
  const starts = new Uint32Array(257);
  for (const level of levels) starts[level + 1]++;
  for (let level = 1; level < starts.length; level++) starts[level] += starts[level - 1];
  const order = new Uint32Array(levels.length);
  for (let node = 0; node < levels.length; node++) order[starts[levels[node]]++] = node;
  return order;
}

/** Fires "change" whenever a view should look again. */
export class Scene extends EventTarget {
  graph: GraphData | null = null;
  frame: FrameMessage | null = null;
  /** The x, y pairs to draw, which trail the newest frame during a glide. */
  positions: Float32Array | null = null;
  /** Rises whenever `positions` change. */
  version = 0;
  private target: Float32Array | null = null;
  private held: { node: number; x: number; y: number } | null = null;
  private glidedAt = 0;
  private glideEnd = 0;

  get gliding(): boolean {
    return this.target !== null;
  }

  setGraph(facts: GraphMessage, levels: ArrayBufferView): void {
    this.graph ??= new GraphData(facts, levels);
    this.changed();
  }

  addEdges(message: EdgesMessage, buffers: ArrayBufferView[]): void {
    this.graph?.addEdges(message, buffers);
    this.changed();
  }

  setFrame(frame: FrameMessage, buffers: ArrayBufferView[], now: number): void {
    const continues = this.positions !== null && frame.epoch === this.frame?.epoch;
    this.frame = frame;
    if (frame.framing) {
      const positions = decodePositions(buffers[0], frame.coarse, frame.framing.whole);
      if (continues && positions.length <= 2 * MOST_GLIDING_NODES) {
        if (!this.gliding) this.glidedAt = now;
        this.glideEnd = now + GLIDE_MS;
        this.target = positions;
      } else {
        this.show(positions);
      }
    }
    this.changed();
  }

  /** Draws `node` at this place, whatever the frames say, until `letGo`. */
  hold(node: number, x: number, y: number): void {
    this.held = { node, x, y };
    this.moved();
    this.changed();
  }

  letGo(): void {
    this.held = null;
  }

  /** Brings `positions` up to the time `now`. */
  advance(now: number): void {
    const { positions, target } = this;
    if (!positions || !target || now <= this.glidedAt) return;
    if (now >= this.glideEnd) {
      this.show(target);
      return;
    }
    const share = glide(now - this.glidedAt);
    for (let i = 0; i < positions.length; i++) positions[i] += share * (target[i] - positions[i]);
    this.glidedAt = now;
    this.moved();
  }

  private show(positions: Float32Array): void {
    this.positions = positions;
    this.target = null;
    this.moved();
  }

  private moved(): void {
    if (this.held) this.positions?.set([this.held.x, this.held.y], 2 * this.held.node);
    this.version++;
  }

  private changed(): void {
    this.dispatchEvent(new Event("change"));
  }
}
