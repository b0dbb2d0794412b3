import assert from "node:assert/strict";
import { test } from "node:test";
import type { Cast } from "../src/model/cast";
import { type EdgeSet, WORDS } from "../src/model/edges";
import { Kernel } from "./kernel";

const CHAIN = [0, 1, 2, 3, 4].map((node) => [node, node + 1]);

function pairs({ words, count }: EdgeSet): number[][] {
  return Array.from({ length: count }, (_, at) => [words[WORDS * at], words[WORDS * at + 1]]);
}

function castOf({ scene }: Kernel): Cast {
  assert.ok(scene.cast);
  return scene.cast;
}

test("all edges are packed, loops first, and a prefix is a fair sample", () => {
  const edges = Array.from({ length: 250 }, (_, edge) => [edge, edge === 99 ? 99 : 300]);
  const packed = pairs(castOf(new Kernel().graph(301, edges)).edges);
  assert.deepEqual(packed[0], [99, 99]);
  const late = packed.slice(0, 50).filter(([source]) => source > 125).length;
  assert.ok(late > 15 && late < 35);
  assert.deepEqual(
    packed.sort((a, b) => a[0] - b[0]),
    edges,
  );
});

test("only edges with another running back are twins", () => {
  const edges = [
    [0, 1],
    [0, 2],
    [1, 2],
    [2, 0],
    [3, 1],
  ];
  const { graph } = castOf(new Kernel().graph(4, edges, true));
  assert.deepEqual([...(graph.twins() ?? [])], [0, 1, 0, 1, 0]);
});

test("a node lights its neighbours to the chosen depth", () => {
  const kernel = new Kernel().graph(6, CHAIN);
  kernel.select(1);
  const lit = () => [...(castOf(kernel).highlight?.nodes ?? [])];
  assert.deepEqual(lit(), [0, 1, 2]);
  kernel.explorer.deepen(2);
  assert.deepEqual(lit(), [0, 1, 2, 3, 4]);
  assert.equal(castOf(kernel).highlight?.edges.count, 4);
});

test("a pick in the legend hides the other nodes and their edges", () => {
  const kernel = new Kernel().graph(4, [
    [0, 1],
    [0, 2],
    [1, 3],
  ]);
  kernel.explorer.togglePick("node_color", 1);
  assert.deepEqual([...castOf(kernel).nodes], [1, 3]);
  assert.deepEqual(pairs(castOf(kernel).edges), [[1, 3]]);
});

test("selecting and recolouring nodes leave the packed edges alone", () => {
  const kernel = new Kernel().graph(6, CHAIN);
  const { edges } = castOf(kernel);
  kernel.select(2);
  kernel.send({ kind: "style", node_colors: { codes: null, light: 0, dark: 0 } }, [
    new Uint8Array(1024),
  ]);
  assert.equal(castOf(kernel).edges, edges);
});

test("edges are drawn before all their parts are here, and each once in the end", () => {
  const kernel = new Kernel().graph(6, CHAIN, false, 3);
  const sources = () => pairs(castOf(kernel).edges).map(([source]) => source);
  assert.deepEqual(sources().sort(), [0, 3]);
  kernel.part(1);
  kernel.part(1);
  assert.deepEqual(sources().sort(), [0, 1, 3, 4]);
  kernel.part(2);
  assert.deepEqual(pairs(castOf(kernel).edges).sort(), CHAIN);
});
