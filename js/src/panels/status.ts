/** The line under the picture: sizes, progress, tier, adapter and any error. */

import { append, counted, setText } from "../dom";
import type { Scene } from "../model/scene";
import type { Status } from "../wire";

export function sizes({ graph, cast }: Scene): string {
  if (!graph) return "";
  const { nodes, edges } = graph.facts;
  const part = (shown: number, all: number, noun: string) =>
    (shown < all ? `${shown.toLocaleString("en-US")} of ` : "") + counted(all, noun);
  return [
    part(cast?.nodes.length ?? nodes, nodes, "node"),
    part(cast?.edges.count ?? edges, edges, "edge"),
  ].join(", ");
}

function progress({ state, iterations }: Status): string {
  const done = counted(iterations ?? 0, "iteration");
  return {
    running: iterations ? `Running, ${done}` : "Unfolding",
    paused: `Paused after ${done}`,
    settled: `Settled after ${done}`,
    stopped: `Stopped after ${done}`,
    failed: "Failed",
    saved: "",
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
  update(scene: Scene, shareDrawn: number, cropped: number, fault: string | null): void {
    const { fields } = this;
    const { graph } = scene;
    const status = scene.frame?.status;
    const running = status?.state === "running";
    setText(fields.sizes, sizes(scene));
    setText(fields.state, status ? progress(status) : "Waiting for the kernel");

    const notes = [];
    if (graph && !graph.complete) notes.push("edges are arriving");
    else if (graph && graph.facts.sampled < graph.facts.edges)
      notes.push("an even sample of edges");
    if (shareDrawn < 1) notes.push(`${Math.max(1, Math.floor(100 * shareDrawn))}% of edges drawn`);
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
