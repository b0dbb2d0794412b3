import assert from "node:assert/strict";
import { test } from "node:test";
import { Kernel } from "./kernel";

test("a graph that is on its way is not asked for again", () => {
  const kernel = new Kernel();
  kernel.connection.greet();
  kernel.graph().frame(1);
  kernel.connection.greet();
  assert.deepEqual(kernel.kinds, ["hello"]);
});

test("a missed graph is asked for once, and only for a view", () => {
  const kernel = new Kernel();
  kernel.frame(8);
  assert.deepEqual(kernel.kinds, []);
  kernel.connection.greet();
  kernel.frame(9);
  assert.deepEqual(kernel.kinds, ["resend"]);
});

test("an older frame is dropped, and two views acknowledge a frame once", () => {
  const kernel = new Kernel();
  const { scene, connection } = kernel;
  kernel.frame(5);
  kernel.frame(4);
  assert.ok(scene.frame);
  connection.acknowledge(scene.frame);
  connection.acknowledge(scene.frame);
  assert.deepEqual(kernel.sent, [{ kind: "ack", number: 5, generation: 1 }]);
});

test("moves are coalesced, and the node stays put until the kernel has the drop", () => {
  const kernel = new Kernel().graph();
  const { scene, connection, sent } = kernel;
  const xs = () => sent.map((request) => request.kind === "drag" && request.place[0]);
  kernel.frame(1);
  for (const x of [10, 20, 30]) connection.drag(0, [x, 0], false);
  assert.deepEqual(xs(), [10]);
  kernel.frame(2, 1);
  assert.deepEqual(xs(), [10, 30]);
  connection.drag(0, [40, 0], true);
  kernel.frame(3, 3);
  assert.deepEqual(xs(), [10, 30, 40]);
  assert.equal(scene.motion?.positions[0], 40);
  kernel.frame(4, 4);
  assert.equal(scene.motion?.positions[0], 1);
});

test("a busy kernel gets one question of a kind, and later only the newest", async () => {
  const kernel = new Kernel().graph();
  const asked = ["a", "ab", "abc"].map((text) => kernel.connection.ask("search", { text }));
  assert.equal(kernel.sent.length, 1);
  kernel.reply(0, ["first"]);
  kernel.reply(1, ["last"]);
  assert.deepEqual(await Promise.all(asked), [["first"], null, ["last"]]);
  assert.equal(kernel.connection.pending, false);
});

test("the echo of an earlier selection does not undo a later one", () => {
  const kernel = new Kernel().graph(4);
  const selected = () => [...kernel.scene.selection.nodes];
  kernel.explorer.select([1]);
  kernel.explorer.select([2]);
  kernel.select(1);
  kernel.reply(0);
  assert.deepEqual(selected(), [2]);
  kernel.select(2);
  kernel.reply(1);
  kernel.select(0, 3);
  assert.deepEqual(selected(), [0, 3]);
});

test("new data ends all that spoke of the old", async () => {
  const kernel = new Kernel().graph(4);
  kernel.frame(7);
  const asked = kernel.connection.ask("describe", { node: 3 });
  kernel.generation = 2;
  kernel.graph(2).frame(1);
  kernel.generation = 1;
  kernel.select(1);
  assert.equal(await asked, null);
  assert.equal(kernel.scene.motion?.positions.length, 4);
  assert.equal(kernel.scene.selection.nodes.length, 0);
});

test("edges that are still to come are awaited, and lost ones are asked for", () => {
  const edges = [0, 1, 2].map((node) => [node, 3]);
  const kernel = new Kernel().graph(4, edges, false, 3);
  kernel.frame(1, 0, 1);
  kernel.connection.greet();
  assert.deepEqual(kernel.kinds, []);
  kernel.part(2);
  kernel.frame(2, 0, 3);
  assert.deepEqual(kernel.kinds, ["resend"]);
});
