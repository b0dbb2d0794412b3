// A step of the way back: settles the bits whose shares have been gathered, and marks those that
// the way out reached at this level.
//
// A node's share is (1 + its dependency) over its number of paths. So its dependency is that number
// times the sum of the shares one level further out.
# include "include/each_wave.wgsl"
# include "include/path_counts.wgsl"

// The level, the deepest one, and whether a count has overflowed: any thread may write 1 there.
var<storage, read_write> levels: array<u32>;
var<storage, read_write> reached: array<u32>;
var<storage, read_write> seen: array<u32>;
var<storage, read_write> latest: array<vec2u>;
var<storage, read> history: array<vec2u>;
var<storage, read> counts: array<Count>;
var<storage, read_write> shares: array<Count>;
var<storage, read_write> totals: array<f32>;

fn due(slot: u32) -> u32 {
    return select(0u, latest[slot].y, latest[slot].x == levels[0]);
}

fn bits_of(slot: u32) -> u32 {
    return (reached[slot] & ~seen[slot]) | due(slot);
}

fn visit(slot: u32, bits: u32) {
    let before = reached[slot];
    var sum = 0.0;
    for (var left = bits & before; left != 0u; left &= left - 1u) {
        let cell = slot * p.width + firstTrailingBit(left);
        let count = counts[cell];
        let gathered = shares[cell];
        if (overflowed(count)) {
            levels[2] = 1u;
        }
        sum += count_product(count, gathered);
        shares[cell] = count_add(gathered, count_inverse(count));
    }
    totals[slot] += sum;
    seen[slot] = before;
    reached[slot] = before | bits;
    if ((bits & ~before) != 0u) {
        latest[slot] = history[slot * p.width + firstTrailingBit(bits & ~before)];
    }
}
