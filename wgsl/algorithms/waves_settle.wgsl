// Makes the bits just reached the frontier. With `counting` it notes them for the way back, and
// otherwise it totals the searches that have arrived and their levels.
# include "include/each_wave.wgsl"

// Every thread that writes `deepest` writes the same value, and none reads it.
struct Levels { now: u32, deepest: u32 }

var<storage, read> reached: array<u32>;
var<storage, read_write> seen: array<u32>;
var<storage, read_write> front: array<u32>;
var<storage, read_write> levels: Levels;
# if counting
// The level and the bits of a slot's last visit. The cell of its lowest bit has the one before.
var<storage, read_write> latest: array<vec2u>;
var<storage, read_write> history: array<vec2u>;
# else
var<storage, read_write> totals: array<vec2u>;
# endif

fn bits_of(slot: u32) -> u32 {
    return (reached[slot] & ~seen[slot]) | front[slot];
}

fn visit(slot: u32, changing: u32) {
    let bits = changing & ~seen[slot];
    front[slot] = bits;
    if (bits == 0u) {
        return;
    }
    seen[slot] |= bits;
    let level = levels.now;
    levels.deepest = level;
    # if counting
    history[slot * p.width + firstTrailingBit(bits)] = latest[slot];
    latest[slot] = vec2u(level, bits);
    # else
    totals[slot] += countOneBits(bits) * vec2u(min(level, 1u), level);
    # endif
}
