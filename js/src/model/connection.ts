/** The browser's side of the protocol. Nothing here blocks on the kernel, or repeats a request. */

import {
  type Drag,
  decodeNodes,
  type FrameMessage,
  type Message,
  type Picked,
  type Questions,
  type Request,
} from "../wire";
import type { Selection } from "./cast";
import { GraphData } from "./graph";
import { QuestionQueue } from "./questions";
import type { Scene } from "./scene";
import { decodeStyle } from "./style";

/** A kernel that has been silent for this long is taken to be busy. */
const PATIENCE_MS = 500;

export class Connection {
  /** Set while something has waited for the kernel long enough for the user to wonder. */
  overdue = false;
  private readonly questions: QuestionQueue;
  private patience: ReturnType<typeof setTimeout> | undefined;
  private shown = false;
  private awaitsGraph = false;
  private acknowledged = 0;
  private serial = 0;
  private dragInFlight: Drag | null = null;
  private dragToSend: Drag | null = null;
  /** The kernel's selection and picks, held back while they do not yet include the user's last. */
  private selection: Selection | null = null;
  private picked: Picked | null = null;

  /** A saved page is not `live`: it has no layout to steer, and answers only about text. */
  constructor(
    private readonly scene: Scene,
    private readonly transmit: (request: Request, buffers: Uint8Array[]) => void,
    readonly live = true,
  ) {
    this.questions = new QuestionQueue((question, buffers) => this.send(question, buffers));
  }

  get pending(): boolean {
    return this.questions.pending() || this.dragInFlight !== null;
  }

  /** Whether a question in `lane` is still unanswered. */
  awaits(lane: string): boolean {
    return this.questions.pending(lane);
  }

  receive(message: Message, buffers: ArrayBufferView[]): void {
    const { scene } = this;
    if (message.generation < scene.generation) return;
    if (message.generation > scene.generation) this.begin(message.generation);
    switch (message.kind) {
      case "graph":
        this.awaitsGraph = true;
        scene.graph ??= new GraphData(message, buffers[0]);
        break;
      case "edges":
        scene.graph?.addEdges(message, buffers);
        break;
      case "style":
        if (scene.graph) scene.restyle(decodeStyle(message, buffers));
        break;
      case "selection":
        this.selection = {
          nodes: message.path ? new Uint32Array(message.path) : decodeNodes(buffers[0]),
          isPath: Boolean(message.path),
        };
        break;
      case "picks":
        this.picked = message;
        break;
      case "pinned":
        scene.pinned = decodeNodes(buffers[0]);
        break;
      case "fly":
        scene.flight = { ...message, nodes: decodeNodes(buffers[0]) };
        break;
      case "settings":
        scene.settings = message.settings;
        break;
      case "reply":
        this.questions.receive(message);
        this.heard();
        break;
      case "frame":
        if (message.number <= (scene.frame?.number ?? 0)) return;
        if (scene.graph) this.awaitsGraph = false;
        this.continueDrag(message);
        scene.setFrame(message, buffers, performance.now());
        this.askForMissedGraph();
    }
    if (this.selection && !this.questions.pending("select")) {
      scene.select(this.selection.nodes, this.selection.isPath);
      this.selection = null;
    }
    if (this.picked && !this.questions.pending("pick")) {
      scene.pick(this.picked);
      this.picked = null;
    }
    scene.changed();
  }

  /** Called for each new view. After a reload the page has nothing, and a frame is the start. */
  greet(): void {
    if (!this.shown && !this.scene.frame) this.send({ kind: "hello" });
    this.shown = true;
    this.askForMissedGraph();
  }

  /** Tells the kernel that `frame` is on the screen, which lets it send another. */
  acknowledge(frame: FrameMessage): void {
    if (frame.number <= this.acknowledged) return;
    this.acknowledged = frame.number;
    this.send({ kind: "ack", number: frame.number });
  }

  /** The answer, or null if there is none. Questions in one `lane` supersede each other. */
  async ask<Kind extends keyof Questions>(
    kind: Kind,
    fields: Questions[Kind][0],
    { lane = kind, bits }: { lane?: string; bits?: Uint8Array } = {},
  ): Promise<Questions[Kind][1] | null> {
    const asked = this.questions.ask(lane, { kind, ...fields }, bits ? [bits] : []);
    this.await();
    const reply = await asked;
    if (reply?.error) this.scene.notify(reply.error);
    return (reply?.answer ?? null) as Questions[Kind][1] | null;
  }

  /** Moves a node here at once, and in the kernel with at most one move on the way. */
  drag(node: number, place: number[], release: boolean): void {
    this.serial = Math.max(this.serial, this.scene.frame?.dragged ?? 0) + 1;
    this.dragToSend = { kind: "drag", serial: this.serial, node, place, release };
    this.scene.motion?.hold(node, place);
    if (release || !this.dragInFlight) this.sendDrag();
    this.await();
  }

  private send<Body extends { kind: Request["kind"] }>(body: Body, buffers: Uint8Array[] = []) {
    this.transmit({ ...body, generation: this.scene.generation } as Request, buffers);
  }

  private begin(generation: number): void {
    this.scene.begin(generation);
    this.questions.clear();
    this.selection = this.picked = this.dragInFlight = this.dragToSend = null;
    this.awaitsGraph = false;
    this.acknowledged = 0;
    this.heard();
  }

  private await(): void {
    this.patience ??= setTimeout(() => {
      this.overdue = true;
      this.scene.changed();
    }, PATIENCE_MS);
    this.scene.changed();
  }

  private heard(): void {
    clearTimeout(this.patience);
    this.patience = undefined;
    this.overdue = false;
    if (this.pending) this.await();
  }

  private sendDrag(): void {
    this.dragInFlight = this.dragToSend;
    this.dragToSend = null;
    if (this.dragInFlight) this.send(this.dragInFlight);
  }

  private continueDrag(frame: FrameMessage): void {
    if (!this.dragInFlight || frame.dragged < this.dragInFlight.serial) return;
    if (this.dragInFlight.release && !this.dragToSend) this.scene.motion?.letGo();
    this.sendDrag();
    this.heard();
  }

  /** A frame tells what preceded it, so any of that which is not here is not on its way. */
  private askForMissedGraph(): void {
    const { frame, graph, style } = this.scene;
    if (!this.shown || !frame?.framing || this.awaitsGraph) return;
    if (graph && style && graph.received >= frame.parts) return;
    this.awaitsGraph = true;
    this.send({ kind: "resend" });
  }
}
