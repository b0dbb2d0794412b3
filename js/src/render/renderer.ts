/**
 * One view's textures and draw calls. Positions live in a texture from which edges fetch their
 * ends, so a new frame is one upload. The edges around a selection are a layer of their own, so
 * that neither selecting nor recolouring nodes draws the other edges again.
 */

import { setUniforms } from "twgl.js";
import { DIMMED, PLAIN } from "../model/cast";
import common from "./common.glsl";
import { program, type SharedContext } from "./context";
import { EdgeLayer, type Use } from "./layer";
import { NodeLayer } from "./nodes";
import { FAR_SIZE, resolutionOf, type Shot } from "./shot";
import { Table, Target } from "./textures";

const DIMMED_EDGES = 0.22;

function left(layers: EdgeLayer[]): number {
  return layers.reduce((sum, layer) => sum + layer.left, 0);
}

export class Renderer {
  private readonly tables;
  /** From the front. */
  private readonly all: EdgeLayer[] = [];
  private readonly lit: EdgeLayer;
  /** The layers of the present shot, the most urgent first. */
  private layers: EdgeLayer[] = [];
  private readonly picture: Target;
  private readonly nodes: NodeLayer;

  constructor(readonly context: SharedContext) {
    this.tables = {
      positions: new Table(context, "pair"),
      levels: new Table(context, "share"),
      nearness: new Table(context, "share"),
    };
    this.nodes = new NodeLayer(context);
    this.lit = new EdgeLayer(context);
    this.picture = new Target(context.gl);
  }

  get complete(): boolean {
    return !left(this.layers);
  }

  /** How much of the edges in view is drawn. */
  get share(): number {
    return 1 - left(this.all) / (this.all.reduce((sum, layer) => sum + layer.count, 0) || 1);
  }

  /** Adds up to `most` of the edges that `shot` still lacks, and tells how many. */
  addEdges(shot: Shot, most: number): number {
    const { all, lit } = this;
    const { strata, highlight } = shot.cast;
    for (const layer of all.splice(strata.length)) layer.dispose();
    for (const [at, edges] of strata.toReversed().entries()) {
      all[at] ??= new EdgeLayer(this.context);
      all[at].aim(shot, edges, "all");
    }
    if (highlight) lit.aim(shot, highlight.edges, highlight.isPath ? "path" : "lit");
    this.layers = highlight ? [lit, ...all] : all;
    const use = this.user(shot);
    let added = 0;
    for (const [at, layer] of this.layers.entries()) {
      const share = left(this.layers.slice(at + 1)) ? 0.7 : 1;
      added += layer.add(shot, use, Math.ceil(share * (most - added)));
    }
    return added;
  }

  /** Draws the picture, with the edges added so far, off the screen. */
  compose(shot: Shot): void {
    const { gl } = this.context;
    const { highlight } = shot.cast;
    const use = this.user(shot);
    this.picture.reset(resolutionOf(shot), gl.RGBA8);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    // A layer's exposure disregards those behind it, so that a few edges in front stand out.
    for (let at = this.all.length - 1; at >= 0; at--) {
      const depth = this.all.slice(0, at + 1).reduce((sum, layer) => sum + layer.depth, 0);
      this.all[at].tone(shot, use, highlight ? DIMMED_EDGES : 1, depth);
    }
    if (highlight) {
      this.nodes.draw(shot, use, DIMMED, 0);
      this.lit.tone(shot, use, 1);
    }
    // The fewer nodes are lit, the more they need to stand out from a crowd of specks.
    const least =
      highlight && !shot.keepsApart ? Math.min(2.5, 60 / Math.sqrt(highlight.nodes.length)) : 0;
    this.nodes.draw(shot, use, PLAIN, least);
  }

  /** Copies the composed picture to a view's own canvas. */
  present(shot: Shot, target: CanvasRenderingContext2D): void {
    const { gl } = this.context;
    const [width, height] = resolutionOf(shot);
    for (const canvas of [gl.canvas, target.canvas]) {
      if (canvas.width !== width) canvas.width = width;
      if (canvas.height !== height) canvas.height = height;
    }
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, this.picture.framebuffer);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, null);
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    target.globalCompositeOperation = "copy";
    target.drawImage(gl.canvas, 0, 0);
  }

  dispose(): void {
    const { tables, all, lit, nodes, picture } = this;
    for (const part of [...Object.values(tables), ...all, lit, nodes, picture]) part.dispose();
  }

  /** Each use sets all the state that a draw needs, since other views share the context. */
  private user(shot: Shot): Use {
    const { context, tables } = this;
    const { cast, plane, view, pixelRatio } = shot;
    const shared = {
      positions: tables.positions.holding(plane.xy, plane),
      levels: tables.levels.holding(cast.style.nodeSizes.levels),
      nearness: tables.nearness.holding(plane.depth?.nearness),
      deep: plane.depth !== null,
      radii: shot.radii.map((radius) => radius * pixelRatio),
      centre: [view.x, view.y],
      scale: view.scale * pixelRatio,
      resolution: resolutionOf(shot),
      pixelRatio,
    };
    const constants = `#define ROW ${context.row}\n#define FAR_SIZE ${FAR_SIZE}\n`;
    return (shader, uniforms) => {
      const info = program(context, constants + common + shader);
      context.gl.useProgram(info.program);
      context.gl.enable(context.gl.BLEND);
      setUniforms(info, { ...shared, ...uniforms });
    };
  }
}
