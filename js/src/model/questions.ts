/**
 * Requests that the kernel answers. It hears nothing while it is busy, and what is sent to it
 * queues up. So each lane has one question on the way, and behind it only the newest.
 */

import type { Question, Questions, Reply } from "../wire";

interface Asked {
  fields: object;
  buffers: Uint8Array[];
  resolve: (reply: Reply | null) => void;
}

interface Lane {
  id: number;
  sent: Asked;
  next?: Asked;
}

export class QuestionQueue {
  private readonly lanes = new Map<string, Lane>();
  /** Replies reach every page that has the notebook open, so each counts from its own start. */
  private lastId = Math.floor(Math.random() * 2 ** 50);

  constructor(private readonly send: (question: Question, buffers: Uint8Array[]) => void) {}

  /** Whether a question awaits its reply, in `lane` or in any. */
  pending(lane?: string): boolean {
    return lane === undefined ? this.lanes.size > 0 : this.lanes.has(lane);
  }

  /** The reply; or null if a newer question took this one's place, or the reply was lost. */
  ask(
    lane: string,
    fields: { kind: keyof Questions },
    buffers: Uint8Array[],
  ): Promise<Reply | null> {
    return new Promise((resolve) => {
      const asked = { fields, buffers, resolve };
      const busy = this.lanes.get(lane);
      busy?.next?.resolve(null);
      if (busy) busy.next = asked;
      else this.dispatch(lane, asked);
    });
  }

  /** The kernel answers in order, so a reply shows that earlier ones will not come any more. */
  receive(reply: Reply): void {
    const lanes = [...this.lanes];
    if (!lanes.some(([, { id }]) => id === reply.id)) return;
    for (const [name, { id, sent, next }] of lanes) {
      if (id > reply.id) continue;
      this.lanes.delete(name);
      sent.resolve(id === reply.id ? reply : null);
      if (next) this.dispatch(name, next);
    }
  }

  /** Gives up on every question. */
  clear(): void {
    for (const { sent, next } of this.lanes.values()) {
      sent.resolve(null);
      next?.resolve(null);
    }
    this.lanes.clear();
  }

  private dispatch(lane: string, sent: Asked): void {
    const id = ++this.lastId;
    this.lanes.set(lane, { id, sent });
    this.send({ ...sent.fields, id } as Question, sent.buffers);
  }
}
