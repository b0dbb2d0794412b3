import assert from "node:assert/strict";
import { test } from "node:test";
import { decodePositions, unsigned } from "../src/wire";

/** The same bytes at an odd offset, as a host may deliver them. */
function misaligned(array: ArrayBufferView): DataView {
  const bytes = new Uint8Array(array.byteLength + 3);
  bytes.set(new Uint8Array(array.buffer), 1);
  return new DataView(bytes.buffer, 1, array.byteLength);
}

test("numbers of any width come out whole", () => {
  for (const Numbers of [Uint8Array, Uint16Array, Uint32Array]) {
    assert.deepEqual(unsigned(misaligned(Numbers.of(3, 200, 7)), 3), Numbers.of(3, 200, 7));
  }
});

test("positions are read as they are, or as steps across their box", () => {
  const exact = new Float32Array([-4, 30, 6, 10]);
  const steps = new Uint16Array([0, 65535, 65535, 0]);
  assert.deepEqual(decodePositions(misaligned(exact), false, [-4, 10, 6, 30]), exact);
  assert.deepEqual(decodePositions(misaligned(steps), true, [-4, 10, 6, 30]), exact);
});
