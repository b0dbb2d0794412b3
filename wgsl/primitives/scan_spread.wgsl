// Adds to each value the sum of all the tiles before its own.

const WORKGROUP = 256u;

struct Params { count: u32, tile: u32 }

var<uniform> p: Params;
var<storage, read_write> values: array<u32>;
var<storage, read> totals: array<u32>;

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    let i = thread_index(at);
    if (i < p.count) {
        values[i] += totals[i / p.tile];
    }
}
