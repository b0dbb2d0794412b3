/** One view of a widget: its elements, and the loop that keeps them up to date. */

import type { Connection } from "../connection";
import { Painter } from "../render/painter";
import { DARK, LIGHT } from "../render/palette";
import type { Scene } from "../scene";
import { countOutside } from "../viewport";
import { Camera } from "./camera";
import { append, isDark } from "./dom";
import { NodeHandle } from "./handle";
import { StatusLine, sizes } from "./status";
import { Toolbar } from "./toolbar";

/** Shows `scene` in `host` until `signal` aborts. */
export class View {
  private readonly root: HTMLElement;
  private readonly canvas: HTMLCanvasElement;
  private readonly camera: Camera;
  private readonly painter: Painter;
  private readonly handle: NodeHandle;
  private readonly toolbar: Toolbar;
  private readonly status: StatusLine;
  private visible = false;
  private stale = false;
  private painting = false;
  private epoch = 0;
  private fault: string | null = null;

  constructor(
    host: HTMLElement,
    private readonly scene: Scene,
    private readonly connection: Connection,
    private readonly signal: AbortSignal,
  ) {
    host.classList.add("gpugraph-host");
    this.root = append(host, "div", "widget");
    const stage = append(this.root, "div", "stage");
    this.canvas = append(stage, "canvas", "canvas");
    this.canvas.setAttribute("role", "img");
    const hint = append(stage, "div", "hint");
    hint.textContent = "To zoom, click the picture first or hold Ctrl";
    const showHint = () => hint.animate({ opacity: [1, 1, 1, 0] }, 1600);

    this.camera = new Camera(stage, () => this.refresh(), showHint);
    this.painter = new Painter(this.canvas.getContext("2d") as CanvasRenderingContext2D);
    this.handle = new NodeHandle(stage, this.canvas, scene, this.painter, connection, this.camera);
    this.toolbar = new Toolbar(this.root, connection, this.camera);
    this.status = new StatusLine(this.root);
    this.watch(stage);
    this.refresh();
  }

  private watch(stage: HTMLElement): void {
    const { signal } = this;
    const refresh = () => this.refresh();
    this.scene.addEventListener("change", refresh, { signal });
    // The style sheet gives the text colour a transition, which tells of a change of theme.
    for (const ending of ["transitionend", "transitioncancel"]) {
      this.root.addEventListener(ending, (event) => event.target === this.root && refresh());
    }
    // A hidden element has no transitions, and JupyterLab hides itself while it changes theme.
    const theme = new MutationObserver(refresh);
    theme.observe(document.body, { attributeFilter: ["data-jp-theme-name"] });

    const size = new ResizeObserver(() => {
      this.camera.resize(stage.clientWidth, stage.clientHeight);
      refresh();
    });
    const sight = new IntersectionObserver((entries) => {
      this.visible = entries[entries.length - 1].isIntersecting;
      refresh();
    });
    size.observe(stage);
    sight.observe(stage);

    const watchPixelRatio = () => {
      const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
      query.addEventListener("change", watchPixelRatio, { signal, once: true });
      refresh();
    };
    watchPixelRatio();

    signal.addEventListener("abort", () => {
      size.disconnect();
      sight.disconnect();
      theme.disconnect();
      this.painter.dispose();
    });
  }

  private refresh(): void {
    this.stale = true;
    if (!this.painting) void this.paintWhileStale();
  }

  private async paintWhileStale(): Promise<void> {
    this.painting = true;
    this.root.setAttribute("aria-busy", "true");
    while (this.stale) {
      await new Promise(requestAnimationFrame);
      if (this.signal.aborted) return;
      this.stale = false;
      try {
        if (!(await this.paint())) this.stale = true;
        this.fault = null;
      } catch (error) {
        this.fault = error instanceof Error ? error.message : String(error);
      }
      this.describe();
    }
    // A view that is out of sight leaves its painting for later, and a page that was opened late
    // has a frame before it has the graph.
    const { frame, graph } = this.scene;
    const awaited = frame?.framing && !this.fault && !(graph?.complete && this.painter.shot);
    this.root.setAttribute("aria-busy", String(!this.visible || Boolean(awaited)));
    this.painting = false;
  }

  /** True when there is nothing more to paint until something changes. */
  private async paint(): Promise<boolean> {
    const { scene, camera } = this;
    const { frame } = scene;
    const dark = isDark(this.root);
    this.root.dataset.theme = dark ? "dark" : "light";
    const hasRoom = camera.view.width > 0 && camera.view.height > 0;
    if (!this.visible || !hasRoom || !scene.graph || !frame?.framing) return true;
    if (frame.epoch !== this.epoch) camera.following = "body";
    this.epoch = frame.epoch;

    const now = performance.now();
    scene.advance(now);
    camera.advance(frame.framing, now);
    const still = camera.arrived && !scene.gliding;
    const { body } = frame.framing;
    const whole = await this.painter.paint(scene, body, camera.view, dark ? DARK : LIGHT);
    this.connection.acknowledge(frame);
    // Adding edges between the frames of a running layout would make the picture pulse.
    return still && (whole || frame.status.state === "running");
  }

  private describe(): void {
    const { scene, painter, camera } = this;
    const { positions, frame } = scene;
    const fitted =
      camera.following === "body" && camera.arrived && frame?.status.state !== "running";
    const cropped =
      fitted && positions && painter.shot ? countOutside(painter.shot.view, positions) : 0;
    this.root.dataset.state = frame?.status.state ?? "waiting";
    this.canvas.setAttribute("aria-label", `Graph layout: ${sizes(scene)}`);
    this.handle.update();
    this.toolbar.update(frame, cropped);
    this.status.update(scene, painter.edges, cropped, this.fault);
  }
}
