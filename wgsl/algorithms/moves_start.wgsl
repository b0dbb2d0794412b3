// Readies each node for local moves, and sums the totals of the labels, which must be zero.
// With `p.split`, the labels become bounds, within which each node starts afresh on its own.
# set atomic = false
# include "include/random.wgsl"
# include "include/moves_node.wgsl"

const WORKGROUP = 256u;

struct Params { n: u32, seed: u32, per_weight: f32, split: u32 }

var<uniform> p: Params;
var<storage, read_write> labels: array<u32>;
var<storage, read> volumes: array<f32>;
# if modularity
var<storage, read_write> totals: array<atomic<u32>>;
# endif

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    let node = thread_index(at);
    if (node >= p.n) {
        return;
    }
    nodes[node].bound = p.split * labels[node];
    labels[node] = select(labels[node], node, p.split == 1u);
    nodes[node].woken = 0u;
    nodes[node].choice = ticket_of(labels[node], node);
    # for way in range(ways)
    nodes[node].volume[{{ way }}] = volumes[{{ way }}u * p.n + node];
    # if modularity
    atomicAdd(&totals[labels[node] * WAYS + {{ way }}u], share_of(node, {{ way }}u));
    # endif
    # endfor
}
