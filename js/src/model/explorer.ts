/** What a user can do with the scene, by mouse, button or key. Each shows at once. */

import { encodeNodes } from "../wire";
import type { Picks, Selection } from "./cast";
import type { Connection } from "./connection";
import type { Scene } from "./scene";

export const MOST_DEPTH = 20;

export class Explorer {
  /** The selection from which a path was asked for. Any other ends the request. */
  private pathFrom: Selection | null = null;
  private pins = 0;

  constructor(
    readonly scene: Scene,
    readonly connection: Connection,
  ) {}

  /** The node, if any, from which a path will lead to the next one that is chosen. */
  get pathStart(): number[] {
    return this.pathFrom === this.scene.selection ? [this.pathFrom.nodes[0]] : [];
  }

  get selectionIsPinned(): boolean {
    const { selection, pinned } = this.scene;
    if (selection.nodes.length > pinned.length) return false;
    const pins = new Set(pinned);
    return selection.nodes.every((node) => pins.has(node));
  }

  select(nodes: ArrayLike<number>): void {
    const sorted = Uint32Array.from(nodes).sort();
    this.scene.select(sorted);
    void this.connection.ask("select", {}, { bits: this.bits(sorted) });
  }

  add(nodes: Uint32Array): void {
    this.select([...new Set([...this.scene.selection.nodes, ...nodes])]);
  }

  toggle(node: number): void {
    const { nodes } = this.scene.selection;
    this.select(nodes.includes(node) ? nodes.filter((other) => other !== node) : [...nodes, node]);
  }

  /** Selects `node`, or ends a path there. */
  choose(node: number): void {
    const [source] = this.pathStart;
    this.pathFrom = null;
    if (source === undefined) this.select([node]);
    else void this.connection.ask("path", { source, target: node });
  }

  clear(): void {
    if (this.scene.selection.nodes.length) this.select([]);
  }

  togglePathStart(): void {
    this.pathFrom = this.pathStart.length ? null : this.scene.selection;
    this.scene.changed();
  }

  deepen(steps: number): void {
    this.scene.depth = Math.max(0, Math.min(this.scene.depth + steps, MOST_DEPTH));
    this.scene.changed();
  }

  togglePins(): void {
    const { nodes } = this.scene.selection;
    if (!nodes.length) return;
    const options = { lane: `pin ${this.pins++}`, bits: this.bits(nodes) };
    void this.connection.ask("pin", { pinned: !this.selectionIsPinned }, options);
  }

  /** Picks a legend's entry, or lets it go. */
  togglePick(channel: keyof Picks, code: number): void {
    const picked = new Set(this.scene.picks[channel]);
    if (!picked.delete(code)) picked.add(code);
    const all = Object.entries({ ...this.scene.picks, [channel]: picked });
    const picks = Object.fromEntries(all.map(([name, codes]) => [name, [...codes]]));
    this.scene.pick({ picks });
    void this.connection.ask("pick", { picks });
  }

  run(running: boolean): void {
    void this.connection.ask(running ? "play" : "pause", {}, { lane: "run" });
  }

  /** Fetches the labels of nodes or edges that `labels` lacks, if those are still the style's. */
  async fetchLabels(labels: Map<number, string>, wanted: number[], view: number): Promise<void> {
    const { style } = this.scene;
    const items = wanted.filter((item) => !labels.has(item));
    if (!items.length || (labels !== style?.labels && labels !== style?.edgeLabels)) return;
    const kind = labels === style.labels ? "labels" : "edge_labels";
    const texts = await this.connection.ask(kind, { items }, { lane: `${kind} ${view}` });
    if (!texts) return;
    items.forEach((item, at) => {
      labels.set(item, texts[at]);
    });
    this.scene.changed();
  }

  private bits(nodes: Uint32Array): Uint8Array {
    return encodeNodes(nodes, this.scene.graph?.facts.nodes ?? 0);
  }
}
