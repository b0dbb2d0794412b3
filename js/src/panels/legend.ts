/** What colours, shapes and sizes mean. A click on a category shows only it, or adds it to those shown. */

import { append, appendPanel, context2d } from "../dom";
import { traceForm } from "../forms";
import { memo } from "../memo";
import type { Picks } from "../model/cast";
import type { Explorer } from "../model/explorer";
import { cssColor, HALO, partOf, type Style, type Theme, widestHalo } from "../model/style";
import { radiusAt, type Shot } from "../render/shot";
import { GROWN_RADIUS, largestRadius } from "../viewport";
import type { Legend } from "../wire";

/** In a narrower view the legend starts folded, and the picture does not make room for it. */
const NARROW = 560;
const BAR = { width: 12, height: 84 };
const LINE = 15;
const SIZE_COLUMN = 2 * GROWN_RADIUS;
/** The radius of the node that a halo's sample surrounds. */
const CORE = 3;
const RAMP_TOP = 254;
const NEUTRAL = "#8b95a5";
const TITLES = {
  node_color: "node colour",
  node_border_color: "node border",
  node_shape: "node shape",
  node_pictogram: "node pictogram",
  node_pictogram_color: "pictogram colour",
  node_size: "node size",
  node_halo_color: "halo colour",
  node_halo_size: "halo width",
  node_label_color: "label colour",
  edge_color: "edge colour",
  edge_size: "edge width",
};

type Pen = CanvasRenderingContext2D;

/** Marks are canvases and words are spans, which is what a download copies. */
function drawMark(
  canvas: HTMLCanvasElement,
  width: number,
  height: number,
  draw: (pen: Pen) => void,
) {
  const ratio = Math.max(devicePixelRatio, 2);
  [canvas.width, canvas.height] = [Math.ceil(width * ratio), Math.ceil(height * ratio)];
  canvas.style.cssText = `width: ${width}px; height: ${height}px`;
  const pen = context2d(canvas);
  pen.scale(ratio, ratio);
  pen.fillStyle = NEUTRAL;
  pen.imageSmoothingQuality = "high";
  draw(pen);
  pen.fill();
}

function traceSample(pen: Pen, style: Style, channel: keyof Picks, code: number): void {
  if (channel.startsWith("node_pictogram") || channel === "node_label_color") {
    Object.assign(pen, { font: "bold 11px sans-serif", textAlign: "center" });
    const sample = channel === "node_pictogram" ? (style.pictograms?.table[code] ?? "") : "A";
    if (typeof sample === "string") pen.fillText(sample, 6, 10, 12);
    else pen.drawImage(sample, -1, -1, 14, 14);
    return;
  }
  const form = channel === "node_shape" ? (style.nodeMarkers?.table[code] ?? 0) : 0;
  if (channel === "edge_color") pen.rect(0, 4.5, 12, 3);
  else traceForm(pen, form, 6, 6, form ? 6 : 5);
  if (channel === "node_border_color") pen.arc(6, 6, 3, 2 * Math.PI, 0, true);
  if (channel === "node_halo_color") pen.globalAlpha = 2 * HALO.opacity;
}

function drawHalo(canvas: HTMLCanvasElement, reach: number, widest: number): void {
  const [width, height] = [2 * (CORE + widest), Math.max(2 * (CORE + reach) + 1, LINE)];
  drawMark(canvas, width, height, (pen) => {
    pen.arc(width / 2, height / 2, CORE, 0, 2 * Math.PI);
    pen.fill();
    pen.globalAlpha = HALO.opacity;
    pen.arc(width / 2, height / 2, CORE + reach, 0, 2 * Math.PI);
  });
}

function appendRamp(section: HTMLElement, { ticks }: Legend, table: Uint8Array): void {
  const ramp = append(section, "div", "ramp");
  const heightOf = (code: number) => BAR.height * (1 - code / RAMP_TOP);
  drawMark(append(ramp, "canvas", "mark"), BAR.width, BAR.height, (pen) => {
    const gradient = pen.createLinearGradient(0, BAR.height, 0, 0);
    for (let code = 0; code <= RAMP_TOP; code++) {
      gradient.addColorStop(code / RAMP_TOP, cssColor(table, code));
    }
    pen.fillStyle = gradient;
    pen.rect(0, 0, BAR.width, BAR.height);
  });
  let last = -Infinity;
  for (const { label, code } of ticks.toReversed()) {
    if (heightOf(code) - last < LINE - 4) continue;
    last = heightOf(code);
    append(ramp, "span", "tick", label).style.marginTop = `${last - LINE / 2}px`;
  }
}

export class LegendPanel {
  readonly element: HTMLElement;
  private entries: { channel: keyof Picks; code: number; count: number; button: HTMLElement }[] =
    [];
  private sizeMarks: { level: number; canvas: HTMLCanvasElement; width: number }[] = [];
  private readonly folded = new Map<string, boolean>();
  private narrow = false;
  private readonly rebuild = memo((style: Style, theme: Theme, narrow: boolean) =>
    this.build(style, theme, narrow),
  );
  private readonly resize = memo((_marks: unknown, small: number, large: number) =>
    this.drawSizes(small, large),
  );

  constructor(
    parent: HTMLElement,
    private readonly explorer: Explorer,
    private readonly onFold: () => void,
  ) {
    this.element = appendPanel(parent, "legend", "Legend");
  }

  /** Lists the style's legends, and tells how many pixels at the right the picture should spare. */
  prepare(theme: Theme, width: number): number {
    const { style } = this.explorer.scene;
    if (style) this.rebuild(style, theme, width < NARROW);
    return this.narrow || !this.element.querySelector("[open]") ? 0 : this.element.offsetWidth;
  }

  update(shot: Shot | null): void {
    const { picks } = this.explorer.scene;
    for (const { channel, code, count, button } of this.entries) {
      button.hidden = !count && !picks[channel].has(code);
      button.ariaPressed = String(picks[channel].has(code));
      button.toggleAttribute("data-left-out", picks[channel].size > 0 && !picks[channel].has(code));
    }
    if (shot) this.resize(this.sizeMarks, ...shot.radii);
  }

  private build(style: Style, theme: Theme, narrow: boolean): void {
    this.narrow = narrow;
    this.entries = [];
    this.sizeMarks = [];
    this.element.replaceChildren();
    this.element.hidden = !style.legends.length;
    for (const legend of style.legends) {
      const { channel } = legend;
      const section = append(this.element, "details", "section");
      section.open = !(this.folded.get(channel) ?? narrow);
      const summary = append(section, "summary", "summary");
      summary.title = TITLES[channel];
      append(summary, "span", "name", legend.title || TITLES[channel]);
      summary.addEventListener("click", () => {
        this.folded.set(channel, section.open);
        this.onFold();
      });
      if (channel === "node_size" || channel === "node_halo_size" || channel === "edge_size")
        this.listSizes(section, legend, style);
      else this.listCategories(section, legend, channel, style, theme);
    }
  }

  private listCategories(
    section: HTMLElement,
    legend: Legend,
    channel: keyof Picks,
    style: Style,
    theme: Theme,
  ) {
    const part = partOf(style, channel);
    const table = part && "light" in part ? part[theme] : null;
    if (table && legend.ticks.length > 1) appendRamp(section, legend, table);
    const sample = (row: HTMLElement, label: string, code: number) => {
      drawMark(append(row, "canvas", "mark"), BAR.width, BAR.width, (pen) => {
        if (table) pen.fillStyle = cssColor(table, code);
        traceSample(pen, style, channel, code);
      });
      append(row, "span", "value", label);
    };
    const [only, ...more] = legend.ticks;
    if (only && !more.length) sample(append(section, "div", "entry"), only.label, only.code);
    for (const { label, code, count } of legend.entries) {
      const button = append(section, "button", "entry");
      button.type = "button";
      button.title = label;
      sample(button, label, code);
      append(button, "span", "aside", count.toLocaleString("en-US"));
      button.addEventListener("click", () => this.explorer.togglePick(channel, code));
      this.entries.push({ channel, code, count, button });
    }
  }

  private listSizes(section: HTMLElement, { channel, ticks, entries }: Legend, style: Style) {
    const middle = ticks.length > 2 ? [ticks[ticks.length >> 1]] : [];
    for (const { label, code } of [
      ...new Set([...ticks.slice(-1), ...middle, ...ticks.slice(0, 1)]),
      ...entries,
    ]) {
      const row = append(section, "div", "entry");
      const canvas = append(row, "canvas", "mark");
      append(row, "span", "value", label);
      if (channel === "node_size") {
        const width = 2 * largestRadius(style.nodeSizes.radii);
        this.sizeMarks.push({ level: code, canvas, width });
        drawMark(canvas, width, LINE, () => {});
      } else if (channel === "node_halo_size") {
        drawHalo(canvas, style.haloWidths?.table[code] ?? 0, widestHalo(style));
      } else {
        const width = style.edgeWidths?.table[code] ?? 1;
        const height = Math.max(width, LINE);
        drawMark(canvas, SIZE_COLUMN, height, (pen) =>
          pen.rect(0, (height - width) / 2, SIZE_COLUMN, width),
        );
      }
    }
  }

  /** As large as the nodes are at the present zoom, in a column whose width does not change. */
  private drawSizes(small: number, large: number): void {
    for (const { level, canvas, width } of this.sizeMarks) {
      const radius = Math.max(radiusAt(level, [small, large]), 0.5);
      const height = Math.max(Math.ceil(2 * radius) + 1, LINE);
      drawMark(canvas, width, height, (pen) => {
        pen.arc(width / 2, height / 2, radius, 0, 2 * Math.PI);
      });
    }
  }
}
