/** The line under the picture: sizes, progress, tier, adapter and any error. */

import type { Scene } from "../scene";
import type { Status } from "../wire";
import { append, setText } from "./dom";

function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
}

export function sizes({ graph }: Scene): string {
  if (!graph) return "";
  return `${counted(graph.facts.nodes, "node")}, ${counted(graph.facts.edges, "edge")}`;
}

function progress({ state, iterations }: Status): string {
  const done = counted(iterations ?? 0, "iteration");
  return {
    running: iterations ? `Running, ${done}` : "Unfolding",
    paused: `Paused after ${done}`,
    settled: `Settled after ${done}`,
    stopped: `Stopped after ${done}`,
    failed: "Failed",
  }[state];
}

export class StatusLine {
  private readonly fields: Record<"sizes" | "state" | "note" | "engine", HTMLElement>;
  private readonly bar: HTMLProgressElement;
  private readonly error: HTMLElement;

  constructor(parent: HTMLElement) {
    this.error = append(parent, "div", "error");
    this.error.setAttribute("role", "alert");
    const line = append(parent, "div", "status");
    this.bar = append(line, "progress", "progress");
    this.bar.setAttribute("aria-label", "Layout progress");
    const field = (name: string) => append(line, "span", name);
    this.fields = {
      sizes: field("sizes"),
      state: field("state"),
      note: field("note"),
      engine: field("engine"),
    };
  }

  /** `cropped` nodes are left out of the fitted view; `fault` is the browser's own error. */
  update(scene: Scene, edgesDrawn: number, cropped: number, fault: string | null): void {
    const { fields } = this;
    const { graph } = scene;
    const status = scene.frame?.status;
    const running = status?.state === "running";
    setText(fields.sizes, sizes(scene));
    setText(fields.state, status ? progress(status) : "Waiting for the kernel");

    const notes = [];
    if (graph && scene.positions && edgesDrawn < graph.facts.edges) {
      notes.push(
        `${Math.max(1, Math.floor((100 * edgesDrawn) / graph.facts.edges))}% of edges drawn`,
      );
    }
    if (cropped) notes.push(`${counted(cropped, "node")} out of view`);
    setText(fields.note, notes.join(", "));

    const tier = status?.repulsion ? `${status.repulsion} repulsion on ` : "";
    setText(fields.engine, graph ? tier + graph.facts.adapter : "");
    fields.engine.title = fields.engine.textContent;
    this.bar.hidden = !running;
    this.bar.value = status?.progress ?? 0;
    setText(this.error, status?.error ?? fault ?? "");
  }
}
