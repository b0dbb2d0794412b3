// A frontier search in bands of rising keys (Davidson, Baxter, Garland and Owens, IPDPS 2014).
// Nodes whose key is past the band wait in the far pile, which is sifted when the frontier runs dry.
//
// The including kernel supplies `seed`, `carried` and `visit`, and:
//
//   fn next_level() -> u32     the end of the band that starts at `plan.nearest`
//   fn admit(node)             enqueues a node that has come into the band
# include "include/frontier.wgsl"

var<storage, read_write> keys: array<atomic<u32>>;
// Two halves of `slots` nodes.
var<storage, read_write> far: array<u32>;

// Adds a node to the far pile; it may not be there already.
fn put_far(node: u32, key: u32) {
    let place = plan.far_count + atomicAdd(&work.tallies[next].deferred, 1u);
    far[plan.far_side * p.slots + place] = node;
    own_nearest = min(own_nearest, key);
}

fn decide() {
    plan.far_count += found.deferred;
    plan.nearest = min(plan.nearest, found.nearest);
    if (found.edges > 0u) {
        plan.kind = EXPAND;
    } else if (plan.far_count > 0u) {
        plan.kind = SIFT;
        plan.sift_count = plan.far_count;
        plan.floor = plan.level;
        plan.level = next_level();
        plan.far_side ^= 1u;
        plan.far_count = 0u;
        plan.nearest = NONE;
    } else {
        plan.kind = DONE;
    }
}

fn other_cost() -> u32 {
    return select(0u, plan.sift_count, plan.kind == SIFT);
}

fn other_round(thread: u32, threads: u32) {
    for (var i = thread; i < other_cost() * p.is_first_window; i += threads) {
        let node = far[(plan.far_side ^ 1u) * p.slots + i];
        let key = atomicLoad(&keys[node]);
        // A key below the floor fell into an earlier band, and its node was admitted then.
        if (key >= plan.level) {
            put_far(node, key);
        } else if (key >= plan.floor) {
            admit(node);
        }
    }
}
