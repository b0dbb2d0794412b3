/** The kernel's end of a connection. */

import { Connection } from "../src/model/connection";
import { Explorer } from "../src/model/explorer";
import { Scene } from "../src/model/scene";
import { encodeNodes, type Request } from "../src/wire";

export class Kernel {
  readonly scene = new Scene();
  readonly sent: Request[] = [];
  readonly connection = new Connection(this.scene, (request) => this.sent.push(request));
  readonly explorer = new Explorer(this.scene, this.connection);
  generation = 1;
  private nodes = 1;
  private edges: number[][] = [];
  private parts = 0;

  get kinds(): string[] {
    return this.sent.map(({ kind }) => kind);
  }

  send(message: object, buffers: ArrayBufferView[] = []): void {
    this.connection.receive({ ...message, generation: this.generation } as never, buffers);
  }

  /** `edges` must be sorted. Node n has the colour code n modulo 2. Sends only one part. */
  graph(nodes = 1, edges: number[][] = [], directed = false, parts = 1): this {
    this.nodes = nodes;
    this.edges = edges;
    this.parts = Math.min(parts, edges.length);
    const facts = {
      nodes,
      edges: edges.length,
      sampled: edges.length,
      parts: this.parts,
      directed,
    };
    this.send({ kind: "graph", ...facts }, [new Uint8Array(nodes)]);
    if (edges.length) this.part(0);
    const style = {
      node_colors: { codes: 0, light: 1, dark: 1 },
      node_sizes: { levels: 0, radii: [0.01, 0.02] },
      legends: [],
      ...Object.fromEntries(
        [
          "node_borders",
          "node_markers",
          "edge_colors",
          "edge_widths",
          "labels",
          "shown_nodes",
          "shown_edges",
        ].map((name) => [name, null]),
      ),
    };
    const codes = new Uint8Array(nodes).map((_, node) => node % 2);
    this.send({ kind: "style", ...style }, [codes, new Uint8Array(1024)]);
    return this;
  }

  part(part: number): void {
    const edges = this.edges.filter((_, edge) => edge % this.parts === part);
    const steps = Uint16Array.from(edges, ([source], at) => source - (edges[at - 1]?.[0] ?? 0));
    const targets = Uint16Array.from(edges, ([, target]) => target);
    this.send({ kind: "edges", part, first: 0, count: edges.length }, [steps, targets]);
  }

  /** Puts every node at (1, 1). */
  frame(number: number, dragged = 0, parts = 0): void {
    const box = [1, 1, 1, 1];
    const facts = { number, dragged, parts, epoch: 1, coarse: false, status: { state: "running" } };
    this.send({ kind: "frame", ...facts, framing: { whole: box, body: box } }, [
      new Float32Array(2 * this.nodes).fill(1),
    ]);
    this.scene.motion?.advance(Number.POSITIVE_INFINITY);
  }

  select(...nodes: number[]): void {
    this.send({ kind: "selection" }, [encodeNodes(Uint32Array.from(nodes), this.nodes)]);
  }

  /** Answers the request that was sent at this place. */
  reply(place: number, answer: unknown = null): void {
    this.send({ kind: "reply", id: (this.sent[place] as { id: number }).id, answer, error: null });
  }
}
