/** The graph's structure, as the kernel numbers it. */

import { bytes, type EdgesMessage, type GraphMessage, unsigned } from "../wire";

export class GraphData {
  /** Ranks the nodes of equal size. */
  readonly prominence: Uint8Array;
  /** The edges' ends, sorted by source and then target. */
  readonly sources: Uint32Array;
  readonly targets: Uint32Array;
  private received = 0;
  private twoWay: Uint8Array | null = null;

  constructor(
    readonly facts: GraphMessage,
    prominence: ArrayBufferView,
  ) {
    this.prominence = bytes(prominence);
    this.sources = new Uint32Array(facts.edges);
    this.targets = new Uint32Array(facts.edges);
  }

  get complete(): boolean {
    return this.received === this.facts.edges;
  }

  /** A run that is here already, having been sent again for another page, is passed over. */
  addEdges({ start, first, count }: EdgesMessage, buffers: ArrayBufferView[]): void {
    if (start !== this.received) return;
    const steps = unsigned(buffers[0], count);
    for (let edge = 0, source = first; edge < count; edge++) {
      source += steps[edge];
      this.sources[start + edge] = source;
    }
    this.targets.set(unsigned(buffers[1], count), start);
    this.received += count;
  }

  /** In a directed graph, 1 for each edge that has another running the opposite way. */
  twins(): Uint8Array | null {
    if (!this.facts.directed || this.twoWay) return this.twoWay;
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
