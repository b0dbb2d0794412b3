// Points each node of a forest at its root, or at an ancestor on the way if that is far.

const WORKGROUP = 256u;

struct Params { n: u32 }

var<uniform> p: Params;
var<storage, read_write> parents: array<atomic<u32>>;
var<storage, read_write> unfinished: u32;

fn parent(node: u32) -> u32 {
    let above = atomicLoad(&parents[node]);
    return select(above, node, above == 0xffffffffu);
}

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    let node = thread_index(at);
    if (node >= p.n) {
        return;
    }
    var ancestor = parent(node);
    var turns = 0u;
    loop {
        let below = ancestor;
        ancestor = parent(below);
        turns++;
        if (ancestor == below || turns == 256u) {
            break;
        }
    }
    atomicStore(&parents[node], ancestor);
    if (turns == 256u) {
        unfinished = 1u;
    }
}
