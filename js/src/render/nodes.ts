/** Draws nodes, over their halos. */

import { DIMMED } from "../model/cast";
import { BORDER_RATIO, HALO } from "../model/style";
import type { SharedContext } from "./context";
import type { Use } from "./layer";
import shader from "./nodes.glsl";
import { PALETTES } from "./palette";
import type { Shot } from "./shot";
import { Table } from "./textures";

const USUAL_HALOS = Float32Array.of(HALO.width);
const USUAL_BORDERS = Float32Array.of(BORDER_RATIO);

export class NodeLayer {
  private readonly tables;
  private readonly order: WebGLBuffer;
  private ordered: Uint32Array | null = null;

  constructor(private readonly context: SharedContext) {
    this.tables = {
      roles: new Table(context, "code"),
      codes: new Table(context, "code"),
      colors: new Table(context, "color"),
      borderCodes: new Table(context, "code"),
      borderColors: new Table(context, "color"),
      markerCodes: new Table(context, "code"),
      forms: new Table(context, "code"),
      glowCodes: new Table(context, "code"),
      glowColors: new Table(context, "color"),
      haloCodes: new Table(context, "code"),
      haloWidths: new Table(context, "number"),
      ratioCodes: new Table(context, "code"),
      ratios: new Table(context, "number"),
      saturationCodes: new Table(context, "code"),
      saturations: new Table(context, "number"),
    };
    this.order = context.gl.createBuffer();
  }

  /** Those that have `role`, into the bound picture. */
  draw(shot: Shot, use: Use, role: number, leastRadius: number): void {
    const { gl } = this.context;
    const { tables } = this;
    const { cast, plane, theme } = shot;
    const { nodeColors: colors, nodeBorders: borders, nodeMarkers: markers } = cast.style;
    const { haloColors, haloWidths, borderRatios, saturations, background } = cast.style;
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.order);
    if (plane.order !== this.ordered) {
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, plane.order, gl.DYNAMIC_DRAW);
      this.ordered = plane.order;
    }
    const hasCodes = (fill = colors, widths = borderRatios) =>
      [fill, borders, markers, widths].map((part) => Number(Boolean(part?.codes)));
    const shared = {
      roles: tables.roles.holding(cast.roles),
      codes: tables.codes.holding(colors.codes),
      nodeColors: tables.colors.holding(colors[theme]),
      borderCodes: tables.borderCodes.holding(borders?.codes),
      borderColors: tables.borderColors.holding(borders?.[theme]),
      markerCodes: tables.markerCodes.holding(markers?.codes),
      forms: tables.forms.holding(markers?.table),
      widthCodes: tables.ratioCodes.holding(borderRatios?.codes),
      widths: tables.ratios.holding(borderRatios?.table ?? USUAL_BORDERS),
      hasCodes: hasCodes(),
      saturationCodes: tables.saturationCodes.holding(saturations?.codes),
      saturations: tables.saturations.holding(saturations?.table),
      hasSaturationCodes: Boolean(saturations?.codes),
      role,
      dimmed: role === DIMMED,
      leastRadius: leastRadius * shot.pixelRatio,
      paperColor: background?.color.map((value) => value / 255) ?? PALETTES[theme].paperColor,
    };
    const pass = (features: string, uniforms: object | null = null) => {
      use(features + shader, { ...shared, ...uniforms });
      gl.drawElements(gl.POINTS, plane.order.length, gl.UNSIGNED_INT, 0);
    };
    if (haloColors || haloWidths) {
      const own = haloColors && {
        codes: tables.glowCodes.holding(haloColors.codes),
        nodeColors: tables.glowColors.holding(haloColors[theme]),
      };
      pass(`#define HALOS\n#define HALO_OPACITY ${HALO.opacity}\n`, {
        ...own,
        widthCodes: tables.haloCodes.holding(haloWidths?.codes),
        widths: tables.haloWidths.holding(haloWidths?.table ?? USUAL_HALOS),
        hasCodes: hasCodes(haloColors ?? colors, haloWidths),
      });
    }
    const features = Object.entries({
      BORDERS: borders,
      MARKERS: markers,
      SATURATIONS: saturations,
    });
    pass(features.map(([name, part]) => (part ? `#define ${name}\n` : "")).join(""));
  }

  dispose(): void {
    for (const table of Object.values(this.tables)) table.dispose();
    this.context.gl.deleteBuffer(this.order);
  }
}
