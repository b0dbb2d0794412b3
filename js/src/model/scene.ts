/** What there is to show, shared by all views of a widget. */

import { same } from "../memo";
import { decodePositions, type FrameMessage, PICKABLE, type Picked, type Setting } from "../wire";
import { type Cast, caster, type Picks, type Selection } from "./cast";
import type { GraphData } from "./graph";
import { Motion } from "./motion";
import type { Style } from "./style";

/** For the frame on the canvas, and the two that may be on their way. */
const ROOMS = 3;
const NO_NODES = new Uint32Array();
const NONE: ReadonlySet<number> = new Set();
const NO_PICKS = Object.fromEntries(PICKABLE.map((channel) => [channel, NONE])) as Picks;

/** Fires "change" whenever a view should look again, and "notice" with words for the user. */
export class Scene extends EventTarget {
  generation = 0;
  graph: GraphData | null = null;
  style: Style | null = null;
  frame: FrameMessage | null = null;
  motion: Motion | null = null;
  settings: Setting[] = [];
  picks = NO_PICKS;
  selection: Selection = { nodes: NO_NODES, isPath: false };
  /** The steps from the selection to the farthest of the neighbours that are lit. */
  depth = 0;
  pinned: Uint32Array = NO_NODES;
  /** The nodes that Python last told the views to fly to, in the layout of that `epoch`. */
  flight: { nodes: Uint32Array; epoch: number; serial: number } | null = null;
  private readonly caster = caster();
  private rooms: Float32Array[] = [];

  /** Null until the graph, its style and some of its edges are here. */
  get cast(): Cast | null {
    const { graph, style, picks, selection, depth } = this;
    if (!graph || !style || !(graph.complete || graph.usable)) return null;
    return this.caster(graph, graph.usable, style, picks, selection, depth);
  }

  /** Forgets all that speaks of the last data's nodes. */
  begin(generation: number): void {
    this.generation = generation;
    this.graph = this.style = this.frame = this.motion = this.flight = null;
    this.picks = NO_PICKS;
    this.pinned = NO_NODES;
    this.select(NO_NODES);
  }

  /** The first style message has every part. */
  restyle(parts: Partial<Style>): void {
    this.style = { ...this.style, ...parts } as Style;
  }

  pick({ picks }: Picked): void {
    for (const channel of PICKABLE) {
      const codes = picks[channel] ?? [];
      const last = this.picks[channel];
      if (codes.length === last.size && codes.every((code) => last.has(code))) continue;
      this.picks = { ...this.picks, [channel]: new Set(codes) };
    }
  }

  setFrame(frame: FrameMessage, buffers: ArrayBufferView[], now: number): void {
    const continues = frame.epoch === this.frame?.epoch;
    this.frame = frame;
    if (!frame.framing) {
      this.motion = null;
      return;
    }
    if (frame.status.state !== "running") this.rooms = [];
    const room = (length: number) => this.room(length);
    const positions = decodePositions(buffers[0], frame.coarse, frame.framing.whole, room);
    if (continues && this.motion) this.motion.moveTo(positions, now);
    else this.motion = new Motion(positions, frame.framing.whole.length / 2);
  }

  /** A few arrays take turns, because fresh ones make the browser collect the whole page's garbage. */
  private room(length: number): Float32Array {
    const oldest = this.rooms.length < ROOMS ? undefined : this.rooms.shift();
    const room = oldest?.length === length ? oldest : new Float32Array(length);
    this.rooms.push(room);
    return room;
  }

  /** One node lights up its neighbours; several stand alone. */
  select(nodes: Uint32Array, isPath = false): void {
    if (isPath === this.selection.isPath && same(nodes, this.selection.nodes)) return;
    this.selection = { nodes, isPath };
    this.depth = nodes.length === 1 ? 1 : 0;
  }

  changed(): void {
    this.dispatchEvent(new Event("change"));
  }

  notify(text: string): void {
    this.dispatchEvent(new CustomEvent("notice", { detail: text }));
  }
}
