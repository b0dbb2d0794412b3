import assert from "node:assert/strict";
import { test } from "node:test";
import { decodeEdges, decodePositions } from "../src/wire";

/** The same bytes at an odd offset, as a host may deliver them. */
function misaligned(array: ArrayBufferView): DataView {
  const bytes = new Uint8Array(array.byteLength + 3);
  bytes.set(new Uint8Array(array.buffer), 1);
  return new DataView(bytes.buffer, 1, array.byteLength);
}

test("edges of any width come out whole, and a prefix is a fair sample", () => {
  const count = 250;
  for (const Targets of [Uint8Array, Uint16Array, Uint32Array]) {
    const targets = new Targets(count).map((_, edge) => count - edge);
    const ends = new Uint32Array(2 * count);
    decodeEdges(count, [new Uint8Array(count).fill(2), misaligned(targets)], ends);
    const pairs = Array.from(targets, (_, edge) => [ends[2 * edge], ends[2 * edge + 1]]);
    const late = pairs.slice(0, 50).filter(([source]) => source > count).length;
    assert.ok(late > 15 && late < 35);
    assert.deepEqual(
      pairs.sort((a, b) => a[0] - b[0]),
      Array.from(targets, (target, edge) => [2 * edge + 2, target]),
    );
  }
});

test("positions are read as they are, or as steps across their box", () => {
  const exact = new Float32Array([-4, 30, 6, 10]);
  const steps = new Uint16Array([0, 65535, 65535, 0]);
  assert.deepEqual(decodePositions(misaligned(exact), false, [-4, 10, 6, 30]), exact);
  assert.deepEqual(decodePositions(misaligned(steps), true, [-4, 10, 6, 30]), exact);
});
