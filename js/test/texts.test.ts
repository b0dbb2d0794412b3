import assert from "node:assert/strict";
import { test } from "node:test";
import { searcher } from "../src/model/texts";

test("whole matches come first, then beginnings, each by importance", () => {
  const texts = {
    ids: ["joanna", "Ann", "anne", "7", "bob"],
    labels: ["", "", "", "Annika", ""],
    attributes: [],
  };
  const search = searcher(texts, Uint32Array.of(1, 2, 3, 4, 0));
  assert.deepEqual(
    search(" ANN").map(({ id }) => id),
    ["Ann", "7", "anne", "joanna"],
  );
});
