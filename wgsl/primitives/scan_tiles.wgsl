// Exclusive prefix sums within each tile of `values`, in place, and each tile's total.
# from "include/workgroup.wgsl" import workgroup_prefix

const WORKGROUP = 256u;

struct Params { count: u32, tile: u32 }

var<uniform> p: Params;
var<storage, read_write> values: array<u32>;
var<storage, read_write> totals: array<u32>;

{{ workgroup_prefix() }}

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    let tile_start = group_index(at) * p.tile;
    let per_thread = (p.tile + WORKGROUP - 1u) / WORKGROUP;
    let first = tile_start + at.lane * per_thread;
    let end = min(first + per_thread, min(tile_start + p.tile, p.count));
    var own = 0u;
    for (var i = first; i < end; i++) {
        own += values[i];
    }
    var sum = workgroup_prefix(at.lane, own);
    for (var i = first; i < end; i++) {
        let value = values[i];
        values[i] = sum;
        sum += value;
    }
    if (at.lane == WORKGROUP - 1u && tile_start < p.count) {
        totals[group_index(at)] = sum;
    }
}
