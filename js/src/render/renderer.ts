/**
 * One view's textures and draw calls. Positions live in a texture from which edges fetch their
 * ends, so a new frame is one upload. Edges add up in a density texture, batch by batch.
 */

import { setUniforms } from "twgl.js";
import type { GraphData } from "../scene";
import type { Viewport } from "../viewport";
import common from "./common.glsl";
import { program, type SharedContext } from "./context";
import edgesShader from "./edges.glsl";
import { exposure } from "./exposure";
import nodesShader from "./nodes.glsl";
import type { Palette } from "./palette";
import toneShader from "./tone.glsl";

/** Beyond this many, edges are too faint to show jagged sides, and are drawn as plain lines. */
const MOST_BANDS = 30_000;

export interface Shot {
  view: Viewport;
  pixelRatio: number;
  /** Of the smallest and largest node, in CSS pixels. */
  radii: [number, number];
  /** The mean of the edges' visible lengths, in CSS pixels. */
  edgeLength: number;
}

export class Renderer {
  private readonly gl: WebGL2RenderingContext;
  /** The width of the textures that serve as tables. */
  private readonly row: number;
  private readonly textures: Record<"positions" | "levels" | "ends" | "density", WebGLTexture>;
  private readonly framebuffer: WebGLFramebuffer;
  private readonly order: WebGLBuffer;
  private resolution = [0, 0];
  private edgesUploaded = 0;

  constructor(
    readonly context: SharedContext,
    private readonly graph: GraphData,
  ) {
    const { gl } = context;
    const { nodes, edges } = graph.facts;
    this.gl = gl;
    this.row = Math.min(gl.getParameter(gl.MAX_TEXTURE_SIZE), 8192);
    const table = (format: GLenum, items: number) =>
      this.createTexture(format, this.row, Math.floor(items / this.row) + 1);
    this.textures = {
      positions: table(gl.RG32F, nodes),
      levels: table(gl.R8, nodes),
      ends: table(gl.RG32UI, edges),
      density: gl.createTexture(),
    };
    this.framebuffer = gl.createFramebuffer();
    this.upload(this.textures.levels, gl.RED, gl.UNSIGNED_BYTE, graph.levels, nodes);
    this.order = gl.createBuffer();
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.order);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, graph.order, gl.STATIC_DRAW);
  }

  setPositions(positions: Float32Array): void {
    const { gl } = this;
    this.upload(this.textures.positions, gl.RG, gl.FLOAT, positions, this.graph.facts.nodes);
  }

  /** Adds edges `from` up to `to` to the density; edge 0 starts a new picture. */
  addEdges(shot: Shot, from: number, to: number): void {
    const { gl, graph } = this;
    if (this.edgesUploaded < to) {
      this.upload(
        this.textures.ends,
        gl.RG_INTEGER,
        gl.UNSIGNED_INT,
        graph.ends,
        graph.facts.edges,
      );
      this.edgesUploaded = graph.received;
    }
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
    if (from === 0) this.clearDensity(shot);
    const width = this.bandWidth(shot);
    this.use(edgesShader, shot, { width });
    gl.blendFunc(gl.ONE, gl.ONE);
    const corners = width ? 6 : 2;
    gl.drawArrays(width ? gl.TRIANGLES : gl.LINES, corners * from, corners * (to - from));
  }

  /** Copies the picture, with the `edges` added so far, to a view's own canvas. */
  present(shot: Shot, edges: number, palette: Palette, target: CanvasRenderingContext2D): void {
    const { gl } = this;
    const { view, pixelRatio } = shot;
    const [width, height] = this.resolution;
    for (const canvas of [gl.canvas, target.canvas]) {
      if (canvas.width !== width) canvas.width = width;
      if (canvas.height !== height) canvas.height = height;
    }
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);

    const ink = (edges * shot.edgeLength * (this.bandWidth(shot) || 1)) / pixelRatio;
    this.use(toneShader, shot, { ...palette, ...exposure(ink / (view.width * view.height)) });
    gl.disable(gl.BLEND);
    gl.drawArrays(gl.TRIANGLES, 0, 3);

    const radii = shot.radii.map((radius) => radius * pixelRatio);
    this.use(nodesShader, shot, { ...palette, radii, pixelRatio });
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.order);
    gl.drawElements(gl.POINTS, this.graph.facts.nodes, gl.UNSIGNED_INT, 0);

    target.globalCompositeOperation = "copy";
    target.drawImage(gl.canvas, 0, 0);
  }

  dispose(): void {
    for (const texture of Object.values(this.textures)) this.gl.deleteTexture(texture);
    this.gl.deleteFramebuffer(this.framebuffer);
    this.gl.deleteBuffer(this.order);
  }

  /** In device pixels; 0 stands for plain lines. */
  private bandWidth({ pixelRatio, radii }: Shot): number {
    if (this.graph.facts.edges > MOST_BANDS) return 0;
    return Math.max(1, pixelRatio * Math.min(0.45 + radii[0] / 7, 1.4));
  }

  /** Sets all the state that a draw needs, since other views use the context in between. */
  private use(shader: string, { view, pixelRatio }: Shot, uniforms: object): void {
    const { gl, resolution } = this;
    const info = program(this.context, `#define ROW ${this.row}\n${common}\n${shader}`);
    gl.useProgram(info.program);
    gl.viewport(0, 0, resolution[0], resolution[1]);
    gl.enable(gl.BLEND);
    const camera = { centre: [view.x, view.y], scale: view.scale * pixelRatio, resolution };
    setUniforms(info, { ...this.textures, ...camera, ...uniforms });
  }

  private clearDensity({ view, pixelRatio }: Shot): void {
    const { gl, textures } = this;
    const [width, height] = [view.width, view.height].map((side) => Math.round(side * pixelRatio));
    if (width !== this.resolution[0] || height !== this.resolution[1]) {
      this.resolution = [width, height];
      gl.deleteTexture(textures.density);
      textures.density = this.createTexture(this.context.densityFormat, width, height);
      gl.framebufferTexture2D(
        gl.FRAMEBUFFER,
        gl.COLOR_ATTACHMENT0,
        gl.TEXTURE_2D,
        textures.density,
        0,
      );
    }
    gl.clear(gl.COLOR_BUFFER_BIT);
  }

  private createTexture(format: GLenum, width: number, height: number): WebGLTexture {
    const { gl } = this;
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texStorage2D(gl.TEXTURE_2D, 1, format, width, height);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    return texture;
  }

  /** Fills a table with `items` texels: its whole rows, then the rest. */
  private upload(
    texture: WebGLTexture,
    format: GLenum,
    type: GLenum,
    data: Float32Array | Uint32Array | Uint8Array,
    items: number,
  ): void {
    const { gl, row } = this;
    const rows = Math.floor(items / row);
    const rest = items % row;
    gl.bindTexture(gl.TEXTURE_2D, texture);
    if (rows) gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, row, rows, format, type, data, 0);
    if (rest) {
      const start = rows * row * (data.length / items);
      gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, rows, rest, 1, format, type, data, start);
    }
  }
}
