// Radix sort: how often each 8-bit digit occurs in each tile of keys.

const WORKGROUP = 256u;

struct Params { count: u32, shift: u32, tiles: u32, rounds: u32 }

var<uniform> p: Params;
var<storage, read> keys: array<u32>;
var<storage, read_write> table: array<u32>;

var<workgroup> histogram: array<atomic<u32>, 256>;

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    atomicStore(&histogram[at.lane], 0u);
    workgroupBarrier();
    let tile = group_index(at);
    let end = min((tile + 1u) * p.rounds * WORKGROUP, p.count);
    for (var i = tile * p.rounds * WORKGROUP + at.lane; i < end; i += WORKGROUP) {
        atomicAdd(&histogram[(keys[i] >> p.shift) & 255u], 1u);
    }
    workgroupBarrier();
    if (tile < p.tiles) {
        table[at.lane * p.tiles + tile] = atomicLoad(&histogram[at.lane]);
    }
}
