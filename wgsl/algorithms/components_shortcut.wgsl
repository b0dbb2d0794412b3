// Points each node at an ancestor up to 32 steps away, and takes that as its label.

const WORKGROUP = 256u;

struct Params { n: u32 }

var<uniform> p: Params;
var<storage, read_write> labels: array<u32>;
var<storage, read_write> parents: array<atomic<u32>>;
var<storage, read_write> changed: u32;

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    let node = thread_index(at);
    if (node >= p.n) {
        return;
    }
    var label = atomicLoad(&parents[node]);
    for (var steps = 0u; steps < 32u; steps++) {
        let above = atomicLoad(&parents[label]);
        if (above == label) {
            break;
        }
        label = above;
    }
    atomicStore(&parents[node], label);
    if (labels[node] != label) {
        labels[node] = label;
        changed = 1u;
    }
}
