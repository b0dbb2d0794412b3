/** Paints one canvas: as many edges as fit a frame while things move, and the rest at rest. */

import type { GraphData, Scene } from "../scene";
import { nodeRadii, type Viewport } from "../viewport";
import type { Box } from "../wire";
import { finished, sharedContext } from "./context";
import { meanLength } from "./exposure";
import type { Palette } from "./palette";
import { Renderer, type Shot } from "./renderer";

const EDGE_TIME_MS = 30;
const SMALLEST_BATCH = 4000;
/** Batches grow by up to this factor at rest, when finishing matters more than answering. */
const MOST_BOOST = 4;
/** The longest side of a canvas, in device pixels, that current graphics cards all accept. */
const LONGEST_SIDE = 8192;

export class Painter {
  /** The newest picture's geometry, and the number of edges in it. */
  shot: Shot | null = null;
  edges = 0;
  private renderer: Renderer | null = null;
  private version = -1;
  private key = "";
  private batch = 4 * SMALLEST_BATCH;
  private boost = 1;

  constructor(private readonly target: CanvasRenderingContext2D) {}

  /** Starts a picture, or carries on with the last if nothing has moved. True when it is whole. */
  async paint(scene: Scene, body: Box, view: Viewport, palette: Palette): Promise<boolean> {
    const { graph, positions, version } = scene;
    if (!graph || !positions) return true;
    const renderer = this.liveRenderer(graph);
    if (version !== this.version) renderer.setPositions(positions);
    this.version = version;

    const pixelRatio = Math.min(devicePixelRatio, LONGEST_SIDE / Math.max(view.width, view.height));
    const key = JSON.stringify([version, view, pixelRatio, graph.received > 0]);
    if (key !== this.key || !this.shot) {
      const edgeLength = meanLength(graph.ends.subarray(0, 2 * graph.received), positions, view);
      this.shot = { view, pixelRatio, edgeLength, radii: nodeRadii(view, body, graph.facts.radii) };
      this.key = key;
      this.edges = 0;
      this.boost = 1;
    } else {
      this.boost = Math.min(2 * this.boost, MOST_BOOST);
    }

    const count = Math.min(graph.received - this.edges, Math.round(this.batch * this.boost));
    const start = performance.now();
    renderer.addEdges(this.shot, this.edges, this.edges + count);
    await finished(renderer.context.gl);
    if (renderer !== this.renderer || renderer.context.gl.isContextLost()) return false;
    if (this.edges === 0 || count >= this.batch) this.adapt(count, performance.now() - start);
    this.edges += count;
    renderer.present(this.shot, this.edges, palette, this.target);
    return this.edges === graph.received;
  }

  dispose(): void {
    this.renderer?.dispose();
    this.renderer = null;
  }

  /** Moves halfway to the batch that would have fitted, since one timing is a noisy one. */
  private adapt(count: number, ms: number): void {
    const fitting = (count * EDGE_TIME_MS) / Math.max(ms, 1);
    this.batch = Math.max(Math.sqrt(this.batch * fitting), SMALLEST_BATCH);
  }

  private liveRenderer(graph: GraphData): Renderer {
    const context = sharedContext();
    if (this.renderer?.context !== context) {
      this.renderer = new Renderer(context, graph);
      this.version = -1;
      this.shot = null;
    }
    return this.renderer;
  }
}
