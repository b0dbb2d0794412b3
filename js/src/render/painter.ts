/** Paints one canvas: as many edges as fit a frame while things move, and the rest at rest. */

import { finished, sharedContext } from "./context";
import { Renderer } from "./renderer";
import type { Shot } from "./shot";

const EDGE_TIME_MS = 30;
const SMALLEST_BATCH = 4000;
/** Batches grow by up to this factor at rest, when finishing matters more than answering. */
const MOST_BOOST = 4;

export class Painter {
  /** What is on the canvas. */
  shot: Shot | null = null;
  /** How much of its edges that has. */
  share = 0;
  private complete = false;
  private renderer: Renderer | null = null;
  private batch = 4 * SMALLEST_BATCH;
  private boost = 1;

  constructor(private readonly target: CanvasRenderingContext2D) {}

  /** Starts a picture, or carries on with the last if `shot` is the same. True when it is whole. */
  async paint(shot: Shot): Promise<boolean> {
    if (shot === this.shot && this.complete) return true;
    const context = sharedContext();
    if (this.renderer?.context !== context) this.renderer = new Renderer(context);
    const { renderer } = this;
    const survives = async () => {
      await finished(context.gl);
      return renderer === this.renderer && !context.gl.isContextLost();
    };
    this.boost = shot === this.shot ? Math.min(2 * this.boost, MOST_BOOST) : 1;

    const count = renderer.addEdges(shot, Math.round(this.batch * this.boost));
    if (count >= SMALLEST_BATCH) {
      const start = performance.now();
      if (!(await survives())) return false;
      this.adapt(count, performance.now() - start);
    }
    renderer.compose(shot);
    if (!(await survives())) return false;
    renderer.present(shot, this.target);
    this.shot = shot;
    this.share = renderer.share;
    this.complete = renderer.complete;
    return this.complete;
  }

  dispose(): void {
    this.renderer?.dispose();
    this.renderer = null;
    this.complete = false;
  }

  /** Moves halfway to the batch that would have fitted, since one timing is a noisy one. */
  private adapt(count: number, ms: number): void {
    const fitting = (count * EDGE_TIME_MS) / Math.max(ms, 1);
    this.batch = Math.max(Math.sqrt(this.batch * fitting), SMALLEST_BATCH);
  }
}
