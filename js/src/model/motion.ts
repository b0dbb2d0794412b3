/** The nodes' positions as they are drawn: gliding between frames, with a dragged node held. */

import { GLIDE_MS, glide } from "../easing";

/** Layouts this small settle within a few frames, and would jump if they did not glide. */
const MOST_GLIDING_NODES = 5000;

export class Motion {
  /** Rises whenever `positions` change. */
  version = 0;
  private target: Float32Array | null = null;
  private held: { node: number; place: number[] } | null = null;
  private glidedAt = 0;
  private glideEnd = 0;

  /** `positions` has `dim` coordinates for each node. */
  constructor(
    public positions: Float32Array,
    readonly dim: number,
  ) {}

  get gliding(): boolean {
    return this.target !== null;
  }

  moveTo(positions: Float32Array, now: number): void {
    if (positions.length > this.dim * MOST_GLIDING_NODES) {
      this.show(positions);
      return;
    }
    if (!this.gliding) this.glidedAt = now;
    this.glideEnd = now + GLIDE_MS;
    this.target = positions;
  }

  /** Draws `node` at this place, whatever the frames say, until `letGo`. */
  hold(node: number, place: number[]): void {
    this.held = { node, place };
    this.moved();
  }

  letGo(): void {
    this.held = null;
  }

  /** Brings `positions` up to the time `now`. */
  advance(now: number): void {
    const { positions, target } = this;
    if (!target || now <= this.glidedAt) return;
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
    if (this.held) this.positions.set(this.held.place, this.dim * this.held.node);
    this.version++;
  }
}
