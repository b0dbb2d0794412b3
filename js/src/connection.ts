/**
 * The browser's side of the protocol. A busy kernel hears nothing, and what is sent to it queues
 * up, so nothing here waits for an answer or repeats a request.
 */

import type { Scene } from "./scene";
import type { Drag, FrameMessage, Message, Request } from "./wire";

export class Connection {
  private shown = false;
  private awaitsGraph = false;
  private acknowledged = 0;
  private serial = 0;
  private dragInFlight: Drag | null = null;
  private dragToSend: Drag | null = null;

  constructor(
    private readonly scene: Scene,
    readonly send: (request: Request) => void,
  ) {}

  receive(message: Message, buffers: ArrayBufferView[]): void {
    switch (message.kind) {
      case "graph":
        this.awaitsGraph = false;
        this.scene.setGraph(message, buffers[0]);
        break;
      case "edges":
        this.scene.addEdges(message, buffers);
        break;
      case "frame":
        if (message.number <= (this.scene.frame?.number ?? 0)) break;
        this.continueDrag(message);
        this.scene.setFrame(message, buffers, performance.now());
        this.askForMissedGraph();
    }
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

  /** Moves a node here at once, and in the kernel with at most one move on the way. */
  drag(node: number, x: number, y: number, release: boolean): void {
    this.serial = Math.max(this.serial, this.scene.frame?.dragged ?? 0) + 1;
    this.dragToSend = { kind: "drag", serial: this.serial, node, x, y, release };
    this.scene.hold(node, x, y);
    if (release || !this.dragInFlight) this.sendDrag();
  }

  private sendDrag(): void {
    this.dragInFlight = this.dragToSend;
    this.dragToSend = null;
    if (this.dragInFlight) this.send(this.dragInFlight);
  }

  private continueDrag(frame: FrameMessage): void {
    if (!this.dragInFlight || frame.dragged < this.dragInFlight.serial) return;
    if (this.dragInFlight.release && !this.dragToSend) this.scene.letGo();
    this.sendDrag();
  }

  /** The graph precedes every frame, so a frame without it shows that it is not on its way. */
  private askForMissedGraph(): void {
    const { frame, graph } = this.scene;
    if (!this.shown || !frame?.framing || graph?.complete || this.awaitsGraph) return;
    this.awaitsGraph = true;
    this.send({ kind: "resend" });
  }
}
