// Shortest distances by near-far relaxation. With `delta` 0 there is one band: Bellman-Ford.
# set own_params = "delta: f32,"
# include "include/near_far.wgsl"
# include "include/float_keys.wgsl"

// The last round in which each node was enqueued.
var<storage, read_write> stamps: array<atomic<u32>>;
# if weighted
var<storage, read> lengths: array<f32>;
# endif

fn next_level() -> u32 {
    if (p.delta == 0.0) {
        return NONE;
    }
    // Bands widen while sifting costs more than they yield, as with weights of many magnitudes.
    let thin = 4.0 * (plan.traversed - plan.traversed_at_sift) < f32(plan.sift_count);
    plan.delta = clamp(plan.delta * select(0.5, 2.0, thin), p.delta, 1e37);
    plan.traversed_at_sift = plan.traversed;
    return max(to_key(from_key(plan.nearest) + plan.delta), plan.nearest + 1u);
}

fn admit(node: u32) {
    let degree = degrees[original(node)];
    if (atomicExchange(&stamps[node], plan.round) != plan.round) {
        enqueue(node, degree);
    }
}

fn seed(i: u32) {
    atomicStore(&keys[work.queue[i]], to_key(0.0));
    put_far(work.queue[i], to_key(0.0));
}

fn carried(node: u32) -> u32 {
    return atomicLoad(&keys[node]);
}

fn visit(node: u32, own_key: u32, entry: u32) {
    let other = node - original(node) + neighbours[entry];
    let key = to_key(from_key(own_key) + {{ "lengths[entry]" if weighted else "1.0" }});
    if (key < atomicLoad(&keys[other])) {
        let before = atomicMin(&keys[other], key);
        if (key < min(before, plan.level)) {
            admit(other);
        } else if (before == INFINITE) {
            put_far(other, key);
        } else if (key < before) {
            own_nearest = min(own_nearest, key);
        }
    }
}
