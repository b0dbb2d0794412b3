/** The graph's structure, as the kernel numbers it. */

import { bytes, type EdgesMessage, type GraphMessage, unsigned } from "../wire";

export class GraphData {
  /** Ranks the nodes of equal size. */
  readonly prominence: Uint8Array;
  /** The edges' ends, sorted by source and then target. */
  readonly sources: Uint32Array;
  readonly targets: Uint32Array;
  /** How many parts of the edges are here. */
  received = 0;
  private twoWay: Uint8Array | null = null;

  constructor(
    readonly facts: GraphMessage,
    prominence: ArrayBufferView,
  ) {
    this.prominence = bytes(prominence);
    this.sources = new Uint32Array(facts.sampled);
    this.targets = new Uint32Array(facts.sampled);
  }

  get complete(): boolean {
    return this.received === this.facts.parts;
  }

  /** The parts to draw. They double, since each change has all of them packed again. */
  get usable(): number {
    return this.complete || !this.received ? this.received : 2 ** (31 - Math.clz32(this.received));
  }

  /** A part that is here already, having been sent again for another page, is passed over. */
  addEdges({ part, first, count }: EdgesMessage, buffers: ArrayBufferView[]): void {
    if (part !== this.received) return;
    const [steps, targets] = buffers.map((buffer) => unsigned(buffer, count));
    const { parts } = this.facts;
    for (let at = 0, edge = part, source = first; at < count; at++, edge += parts) {
      source += steps[at];
      this.sources[edge] = source;
      this.targets[edge] = targets[at];
    }
    this.received++;
  }

  /** The place of an edge among the sorted ones, once all are here. */
  numberOf(source: number, target: number): number {
    const { sources, targets } = this;
    let [low, high] = [0, sources.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((sources[middle] - source || targets[middle] - target) < 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** In a directed graph, 1 for each edge that has another running the opposite way. */
  twins(): Uint8Array | null {
    if (!this.facts.directed || !this.complete || this.twoWay) return this.twoWay;
    const { sources, targets } = this;
    const next = new Uint32Array(this.facts.nodes);
    for (let edge = sources.length - 1; edge >= 0; edge--) next[sources[edge]] = edge;
    this.twoWay = new Uint8Array(sources.length);
    // Sources rise, and so do the targets within a row, so each row is walked only once.
    for (let edge = 0; edge < sources.length; edge++) {
      const source = sources[edge];
      const target = targets[edge];
      let back = next[target];
      while (sources[back] === target && targets[back] < source) back++;
      next[target] = back;
      if (sources[back] === target && targets[back] === source) this.twoWay[edge] = 1;
    }
    return this.twoWay;
  }
}
