/** One view of a widget: its parts, and the loop that keeps them up to date. */

import { append, isDark, setText } from "../dom";
import type { Explorer } from "../model/explorer";
import { Card } from "../panels/card";
import { Drawer } from "../panels/drawer";
import { LegendPanel } from "../panels/legend";
import { Search } from "../panels/search";
import { StatusLine, sizes } from "../panels/status";
import { Toolbar } from "../panels/toolbar";
import { Tooltip } from "../panels/tooltip";
import { commands } from "./commands";
import { Stage, type StageEvents } from "./stage";

const HINT_MS = 1600;
const NOTICE_MS = 6000;

/** JupyterLab would take a slider's arrows, and cut or insert cells for letters. Chords pass. */
function keepFromNotebook(event: KeyboardEvent): void {
  const runsCell = event.shiftKey && event.key === "Enter";
  if (!(event.ctrlKey || event.metaKey || event.altKey || runsCell)) event.stopPropagation();
}

/** Shows the explorer's scene in `host` until `signal` aborts. */
export class View {
  private readonly root: HTMLElement;
  readonly stage: Stage;
  private readonly panels: { update(): void }[];
  private readonly legend: LegendPanel;
  private readonly tooltip: Tooltip;
  private readonly status: StatusLine;
  private readonly banner: HTMLElement;
  private notice = "";
  private noticeEnd: ReturnType<typeof setTimeout> | undefined;
  private visible = false;
  private stale = false;
  private painting = false;
  private describing = false;
  private fault: string | null = null;

  constructor(
    host: HTMLElement,
    private readonly explorer: Explorer,
    private readonly signal: AbortSignal,
    looks: StageEvents["looks"] = () => {},
  ) {
    host.classList.add("gpugraph-host");
    const root = append(host, "div", "widget");
    this.root = root;
    const frame = append(root, "div", "frame");
    frame.addEventListener("keydown", keepFromNotebook);
    const repaint = () => this.repaint();
    const describe = () => this.describeSoon();
    const wheelPassed = () => this.tell("To zoom, click the picture first or hold Ctrl", HINT_MS);
    const stage = new Stage(frame, explorer, { repaint, describe, wheelPassed, looks });
    this.stage = stage;
    const focus = () => stage.element.focus({ preventScroll: true });

    const side = append(frame, "div", "side");
    const tools = append(side, "div", "tools");
    const column = append(side, "div", "column");
    const search = new Search(column, explorer, (node) => {
      if (node !== null) {
        // The end of a path is of no use without its start.
        stage.camera.follow(Uint32Array.from([...explorer.pathStart, node]));
        explorer.choose(node);
      }
      focus();
      describe();
    });
    const drawer = new Drawer(column, explorer);
    const all = commands(explorer, { root, stage, search, drawer });
    const toolbar = new Toolbar(tools, stage.element, all, describe);
    this.panels = [toolbar, search, drawer, new Card(column, explorer, focus)];
    this.legend = new LegendPanel(frame, explorer, repaint);
    this.tooltip = new Tooltip(frame, explorer, describe);
    this.banner = append(frame, "div", "banner");
    this.banner.role = "status";
    this.status = new StatusLine(root);
    this.watch([toolbar.element, ...column.children, this.legend.element]);
  }

  private watch(panels: Element[]): void {
    const { signal, root, stage } = this;
    const { scene } = this.explorer;
    const repaint = () => this.repaint();
    const notice = (event: Event) => this.tell((event as CustomEvent).detail, NOTICE_MS);
    scene.addEventListener("change", repaint, { signal });
    scene.addEventListener("notice", notice, { signal });
    root.addEventListener("fullscreenchange", repaint);
    // The style sheet gives the text colour a transition, which tells of a change of theme.
    for (const ending of ["transitionend", "transitioncancel"]) {
      root.addEventListener(ending, (event) => event.target === root && repaint());
    }
    // A hidden element has no transitions, and JupyterLab hides itself while it changes theme.
    const theme = new MutationObserver(repaint);
    theme.observe(document.body, { attributeFilter: ["data-jp-theme-name"] });

    const size = new ResizeObserver((entries) => {
      if (entries.some(({ target }) => target === stage.element))
        stage.camera.resize(stage.element.clientWidth, stage.element.clientHeight);
      const whole = stage.element.getBoundingClientRect();
      stage.overlay.covered = panels
        .map((panel) => panel.getBoundingClientRect())
        .filter(({ width }) => width)
        .map(({ x, y, width, height }) => ({ left: x - whole.x, top: y - whole.y, width, height }));
      repaint();
    });
    const sight = new IntersectionObserver((entries) => {
      this.visible = entries[entries.length - 1].isIntersecting;
      repaint();
    });
    for (const element of [stage.element, ...panels]) size.observe(element);
    sight.observe(stage.element);

    const watchPixelRatio = () => {
      const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
      query.addEventListener("change", watchPixelRatio, { signal, once: true });
      repaint();
    };
    watchPixelRatio();

    signal.addEventListener("abort", () => {
      size.disconnect();
      sight.disconnect();
      theme.disconnect();
      stage.painter.dispose();
    });
  }

  private tell(notice: string, ms: number): void {
    this.notice = notice;
    clearTimeout(this.noticeEnd);
    if (notice) this.noticeEnd = setTimeout(() => this.tell("", 0), ms);
    this.describeSoon();
  }

  private repaint(): void {
    this.stale = true;
    if (!this.painting) void this.paintWhileStale();
    this.describeSoon();
  }

  private async paintWhileStale(): Promise<void> {
    this.painting = true;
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
      this.describeSoon();
    }
    this.painting = false;
  }

  /** True when there is nothing more to paint until something changes. */
  private async paint(): Promise<boolean> {
    const { stage, legend, root } = this;
    const background = this.explorer.scene.style?.background;
    root.toggleAttribute("data-own-paper", Boolean(background));
    root.style.setProperty("--gpugraph-paper", background ? `rgb(${background.color})` : "");
    const theme = background?.theme ?? (isDark(root) ? "dark" : "light");
    root.dataset.theme = theme;
    return !this.visible || stage.paint(theme, legend.prepare(theme, stage.camera.view.width));
  }

  /** The controls answer at once, and do not wait for a picture that is being painted. */
  private describeSoon(): void {
    if (this.describing) return;
    this.describing = true;
    queueMicrotask(() => {
      this.describing = false;
      if (!this.signal.aborted) this.describe();
    });
  }

  private describe(): void {
    const { stage, explorer, root } = this;
    const { scene, connection } = explorer;
    const { shot, pointer } = stage;
    if (shot) stage.overlay.update(shot);
    pointer.update();
    for (const panel of this.panels) panel.update();
    this.legend.update(shot);
    const { nodes } = scene.selection;
    const onCard = nodes.length === 1 && nodes[0] === pointer.hovered?.subject;
    this.tooltip.update(onCard ? null : pointer.hovered, stage.camera.view);
    this.status.update(scene, shot ? stage.painter.share : 1, stage.cropped, this.fault);
    const prompt = explorer.pathStart.length ? "Click or search for the end of the path" : "";
    const waiting = connection.overdue ? "Waiting for the kernel, which is busy" : "";
    setText(this.banner, this.notice || prompt || waiting);

    stage.canvas.ariaLabel = `Graph layout: ${sizes(scene)}`;
    root.dataset.state = scene.frame?.status.state ?? "waiting";
    // A view that is out of sight leaves its painting for later, and a page that was opened late
    // has a frame before it has the graph.
    const awaited = scene.frame?.framing && !this.fault && !(shot && scene.graph?.complete);
    root.ariaBusy = String(
      Boolean(this.painting || !this.visible || awaited || connection.pending),
    );
  }
}
