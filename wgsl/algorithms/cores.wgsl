// Core numbers by peeling. A node's key is its degree among the nodes that remain, and band k
// removes those with a key of at most k.
# set own_params = ""
# set copies = false
# include "include/near_far.wgsl"

var<storage, read_write> cores: array<u32>;

fn next_level() -> u32 {
    return plan.nearest + 1u;
}

fn admit(node: u32) {
    cores[node] = plan.level - 1u;
    enqueue(node, degrees[node]);
}

fn seed(node: u32) {
    atomicStore(&keys[node], degrees[node]);
    far[node] = node;
    own_nearest = min(own_nearest, degrees[node]);
    if (node == 0u) {
        far_room(p.n);
    }
}

fn carried(node: u32) -> u32 {
    return 0u;
}

fn visit(node: u32, unused: u32, entry: u32) {
    let other = neighbours[entry];
    if (atomicLoad(&keys[other]) >= plan.level) {
        let before = atomicSub(&keys[other], 1u);
        if (before == plan.level) {
            admit(other);
        } else if (before > plan.level) {
            own_nearest = min(own_nearest, before - 1u);
        }
    }
}
