// A frontier search in bands of rising keys (Davidson, Baxter, Garland and Owens, IPDPS 2014).
// Nodes whose key is past the band wait in the far pile, which is sifted when the frontier runs dry.
//
// The including kernel supplies `seed`, `carried` and `visit`, and:
//
//   fn next_level() -> u32     the end of the band that starts at `plan.nearest`
//   fn admit(node)             enqueues a node that has come into the band
# include "include/frontier.wgsl"

const RUN = {{ sift_run }}u;

var<storage, read_write> keys: array<atomic<u32>>;
// Two halves of `slots` nodes.
var<storage, read_write> far: array<u32>;

fn far_room(count: u32) -> u32 {
    return plan.far_side * p.slots + plan.far_count + atomicAdd(&work.tallies[next].deferred, count);
}

// Adds a node to the far pile; it may not be there already.
fn put_far(node: u32, key: u32) {
    far[far_room(1u)] = node;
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

// A thread sifts RUN nodes at a time, and reserves room for those that stay with one atomic.
fn other_round(thread: u32, threads: u32) {
    let count = other_cost() * p.is_first_window;
    let pile = (plan.far_side ^ 1u) * p.slots;
    for (var first = thread * RUN; first < count; first += threads * RUN) {
        var staying = 0u;
        var coming = 0u;
        for (var k = 0u; k < RUN && first + k < count; k++) {
            let key = atomicLoad(&keys[far[pile + first + k]]);
            // A key below the floor fell into an earlier band, and its node was admitted then.
            coming |= u32(key >= plan.floor && key < plan.level) << k;
            staying |= u32(key >= plan.level) << k;
            own_nearest = min(own_nearest, select(NONE, key, key >= plan.level));
        }
        var place = far_room(countOneBits(staying));
        for (; staying != 0u; staying &= staying - 1u) {
            far[place] = far[pile + first + firstTrailingBit(staying)];
            place++;
        }
        for (; coming != 0u; coming &= coming - 1u) {
            admit(far[pile + first + firstTrailingBit(coming)]);
        }
    }
}
