// Links each disc into the list of its cell.
# include "include/discs.wgsl"

var<storage, read> positions: array<Vec>;
// Two numbers a slot: one more than its first disc, or 0; and how many it has.
var<storage, read_write> cells: array<atomic<u32>>;
var<storage, read_write> links: array<u32>;
// The number of the sweep, and the bits of its deepest overlap as a share of the sum of the radii.
var<storage, read_write> tally: array<u32>;

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    let node = thread_index(at);
    if (node == 0u) {
        tally[0]++;
        tally[1] = 0u;
    }
    if (node < p.n) {
        let level = level_of(radii[node]);
        let slot = slot_of(cell_at(positions[node], level), level);
        links[node] = atomicExchange(&cells[2u * slot], node + 1u);
        atomicAdd(&cells[2u * slot + 1u], 1u);
    }
}
