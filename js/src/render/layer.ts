/** A set of edges, added up batch by batch in a density texture and then toned into the picture. */

import { same } from "../memo";
import type { EdgeSet } from "../model/edges";
import bandsShader from "./bands.glsl";
import type { SharedContext } from "./context";
import edgeShader from "./edge.glsl";
import { cull, exposure, survey } from "./exposure";
import linesShader from "./lines.glsl";
import { PALETTES } from "./palette";
import { resolutionOf, type Shot } from "./shot";
import { Table, Target } from "./textures";
import toneShader from "./tone.glsl";

/** Beyond this many, edges are too faint to show jagged sides, and are drawn as plain lines. */
const MOST_BANDS = 30_000;
/** With less than this share of the edges in view, leaving out the others is worth its time. */
const FEW_IN_VIEW = 0.3;
/** The straight parts that stand for a curve: among few edges, among more, and as a line. */
const PIECES = { few: 32, more: 12, line: 6 };
const FEW_CURVES = 2000;
const PATH_WIDTH = 3;
/** An arrowhead's length in CSS pixels. One that would be shorter than the least is left out. */
const ARROW = { least: 3, lit: 6, most: 9 };

/** All the edges that are shown; those around the selection; or those of a path. */
export type Part = "all" | "lit" | "path";

/** Makes a shader the present one, with the shot's uniforms and these. */
export type Use = (shader: string, uniforms: object) => void;

export class EdgeLayer {
  private edges: EdgeSet = { words: new Uint32Array(), count: 0, loops: 0 };
  private drawn = 0;
  private part: Part = "all";
  /** How many edges lie over a pixel on average, when all are drawn. */
  private overdraw = 0;
  private inputs: unknown[] = [];
  private readonly tables: Record<"edges" | "colors" | "widths", Table>;
  private readonly density: Target;

  constructor(private readonly context: SharedContext) {
    this.tables = {
      edges: new Table(context, "edge"),
      colors: new Table(context, "color"),
      widths: new Table(context, "number"),
    };
    this.density = new Target(context.gl);
  }

  get left(): number {
    return this.edges.count - this.drawn;
  }

  get count(): number {
    return this.edges.count;
  }

  /** How many of the edges so far lie over a pixel on average. */
  get depth(): number {
    return (this.overdraw * this.drawn) / (this.count || 1);
  }

  /** Starts afresh, unless these edges would look as they do already. */
  aim(shot: Shot, edges: EdgeSet, part: Part): void {
    const { cast, plane, view, radii, pixelRatio } = shot;
    const { edgeWidths, nodeSizes, curvature } = cast.style;
    const colors = this.colors(shot, part);
    const looks = [colors, edgeWidths, nodeSizes, curvature];
    const inputs = [edges, part, plane, view, ...radii, pixelRatio, ...looks];
    if (same(inputs, this.inputs)) return;
    this.inputs = inputs;
    this.part = part;
    this.drawn = 0;
    const { share, length } = survey(edges, plane.xy, view);
    const worthCulling = edges.count > MOST_BANDS && share < FEW_IN_VIEW;
    this.edges = worthCulling ? cull(edges, plane.xy, view, curvature) : edges;
    const width = this.banded ? this.plainWidth(shot) || 1 : 1 / pixelRatio;
    this.overdraw = (length * width) / (view.width * view.height);
    const { plain, colored } = this.context.densityFormats;
    this.density.reset(resolutionOf(shot), colors ? colored : plain);
  }

  /** Adds up to `most` more edges, and tells how many. */
  add(shot: Shot, use: Use, most: number): number {
    const { gl } = this.context;
    const { tables, edges, drawn } = this;
    const end = drawn + Math.min(most, this.left);
    if (end === drawn) return 0;
    const colors = this.colors(shot, this.part);
    const arrow = this.arrow(shot) * shot.pixelRatio;
    const { curvature } = shot.cast.style;
    const uniforms = {
      edges: tables.edges.holding(edges.words),
      edgeColors: tables.colors.holding(colors),
      edgeWidths: tables.widths.holding(shot.cast.style.edgeWidths?.table),
      hasColors: Boolean(colors),
      plainWidth: this.plainWidth(shot),
      arrow,
      curvature,
    };
    const draw = (mode: GLenum, ofCurves: number, from: number, to: number) => {
      if (from >= to) return;
      const pieces = curvature ? ofCurves : 1;
      const [shader, corners] =
        mode === gl.LINES ? [linesShader, 2 * pieces] : [bandsShader, 6 * pieces + (arrow ? 3 : 0)];
      use(`#define PIECES ${pieces}\n${edgeShader}${shader}`, uniforms);
      gl.drawArrays(mode, corners * from, corners * (to - from));
    };
    this.density.bind();
    gl.blendFunc(gl.ONE, gl.ONE);
    const bands = this.banded ? edges.count : edges.loops;
    const pieces = edges.count <= FEW_CURVES ? PIECES.few : PIECES.more;
    draw(gl.TRIANGLES, pieces, drawn, Math.min(end, bands));
    draw(gl.LINES, PIECES.line, Math.max(drawn, bands), end);
    this.drawn = end;
    return end - drawn;
  }

  /** Draws the edges so far into the bound picture, as faintly as suits that `depth`. */
  tone(shot: Shot, use: Use, strength: number, depth = this.depth): void {
    const { gl } = this.context;
    const { sparseColor, denseColor, pathColor } = PALETTES[shot.theme];
    const hasColors = Boolean(this.colors(shot, this.part));
    const { knee, contrast } = exposure(depth);
    const look = {
      // Colours that carry a meaning must be strong enough to match with the legend.
      all: { sparseColor, denseColor, contrast: hasColors ? 1.6 * contrast : contrast },
      lit: { sparseColor: denseColor, denseColor, contrast: 1.5 * contrast },
      path: { sparseColor: pathColor, denseColor: pathColor, contrast: 4 },
    }[this.part];
    use(toneShader, { density: this.density.texture, hasColors, knee, strength, ...look });
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }

  dispose(): void {
    for (const part of [...Object.values(this.tables), this.density]) part.dispose();
  }

  private get banded(): boolean {
    return this.edges.count <= MOST_BANDS;
  }

  private colors({ cast, theme }: Shot, part: Part): Uint8Array | undefined {
    return part === "path" ? undefined : cast.style.edgeColors?.[theme];
  }

  /** In CSS pixels; 0 if each edge has its own. */
  private plainWidth({ cast, radii, pixelRatio }: Shot): number {
    if (this.part === "path") return PATH_WIDTH;
    if (cast.style.edgeWidths) return 0;
    return Math.max(1 / pixelRatio, Math.min(0.45 + radii[0] / 7, 1.4));
  }

  private arrow({ cast, radii }: Shot): number {
    if (!cast.graph.facts.directed || !this.banded) return 0;
    const length = Math.min(1.2 * Math.sqrt(radii[0] * radii[1]), ARROW.most);
    if (this.part !== "all") return Math.max(length, ARROW.lit);
    return length < ARROW.least ? 0 : length;
  }
}
