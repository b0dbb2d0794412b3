import assert from "node:assert/strict";
import { test } from "node:test";
import { Connection } from "../src/connection";
import { Scene } from "../src/scene";
import type { Box, Request } from "../src/wire";

/** A connection to a kernel that has one node, which its frames put at (1, 1). */
function connect() {
  const scene = new Scene();
  const sent: Request[] = [];
  const connection = new Connection(scene, (request) => sent.push(request));
  const box: Box = [1, 1, 1, 1];
  const graph = () =>
    connection.receive(
      { kind: "graph", nodes: 1, edges: 0, parts: 0, adapter: "", radii: [1, 1] },
      [new Uint8Array(1)],
    );
  const frame = (number: number, dragged = 0) => {
    connection.receive(
      {
        kind: "frame",
        number,
        dragged,
        epoch: 1,
        coarse: false,
        status: { state: "running", error: null, iterations: 1, progress: 0, repulsion: "exact" },
        framing: { whole: box, body: box },
      },
      [new Float32Array([1, 1])],
    );
    scene.advance(Number.POSITIVE_INFINITY);
  };
  return { scene, connection, graph, frame, sent, kinds: () => sent.map(({ kind }) => kind) };
}

test("a graph that is on its way is not asked for again", () => {
  const { connection, graph, frame, kinds } = connect();
  connection.greet();
  graph();
  frame(1);
  connection.greet();
  assert.deepEqual(kinds(), ["hello"]);
});

test("a missed graph is asked for once, and only for a view", () => {
  const { connection, frame, kinds } = connect();
  frame(8);
  assert.deepEqual(kinds(), []);
  connection.greet();
  frame(9);
  assert.deepEqual(kinds(), ["resend"]);
});

test("an older frame is dropped, and two views acknowledge a frame once", () => {
  const { scene, connection, frame, sent } = connect();
  frame(5);
  frame(4);
  assert.ok(scene.frame);
  connection.acknowledge(scene.frame);
  connection.acknowledge(scene.frame);
  assert.deepEqual(sent, [{ kind: "ack", number: 5 }]);
});

test("moves are coalesced, and the node stays put until the kernel has the drop", () => {
  const { scene, connection, graph, frame, sent } = connect();
  const xs = () => sent.map((request) => request.kind === "drag" && request.x);
  graph();
  frame(1);
  for (const x of [10, 20, 30]) connection.drag(0, x, 0, false);
  assert.deepEqual(xs(), [10]);
  frame(2, 1);
  assert.deepEqual(xs(), [10, 30]);
  connection.drag(0, 40, 0, true);
  frame(3, 3);
  assert.deepEqual(xs(), [10, 30, 40]);
  assert.equal(scene.positions?.[0], 40);
  frame(4, 4);
  assert.equal(scene.positions?.[0], 1);
});
