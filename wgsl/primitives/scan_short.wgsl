// As `scan_tiles`, but a single thread takes each tile, which spares the barriers.

const WORKGROUP = 64u;

struct Params { count: u32, tile: u32 }

var<uniform> p: Params;
var<storage, read_write> values: array<u32>;
var<storage, read_write> totals: array<u32>;

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    let first = thread_index(at) * p.tile;
    if (first >= p.count) {
        return;
    }
    var sum = 0u;
    for (var i = first; i < min(first + p.tile, p.count); i++) {
        let value = values[i];
        values[i] = sum;
        sum += value;
    }
    totals[thread_index(at)] = sum;
}
