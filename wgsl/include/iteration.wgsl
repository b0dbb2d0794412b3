// A step of an iteration over a vector, in two kernels. The first visits each node and totals what
// that returns; the second, `concluding`, decides from the totals how to go on, or that it is over.
//
// The including kernel supplies, with `now` and `own` in scope:
//
//   struct Own                    up to 48 bytes that one conclusion leaves for later steps
//   fn visit(node) -> Totals      unless `concluding`; with `moving`, it returns nothing
//   fn conclude(Totals)           if `concluding`; changes `now` and `own`
# include "include/iteration_state.wgsl"

const WORKGROUP = 256u;

struct Params { n: u32, groups: u32, tol: f32, {{ own_params }} }

// Eight sums or, with `peaks`, four sums and four maxima of values that are not negative.
struct Totals { a: vec4f, b: vec4f }

struct Whole { now: State, own: Own }

var<uniform> p: Params;
var<storage, read_write> state: Whole;
var<storage, read_write> totals: array<Totals>;

var<private> now: State;
var<private> own: Own;

var<workgroup> shares: array<Totals, WORKGROUP>;

fn combine(one: Totals, other: Totals) -> Totals {
    return Totals(one.a + other.a, {{ "max(one.b, other.b)" if peaks else "one.b + other.b" }});
}

// Valid in lane 0. Two rounds of 16 fix the order of the sums.
fn over_workgroup(lane: u32, share: Totals) -> Totals {
    var sum = share;
    shares[lane] = sum;
    workgroupBarrier();
    for (var k = lane + 16u; k < WORKGROUP && lane < 16u; k += 16u) {
        sum = combine(sum, shares[k]);
    }
    if (lane < 16u) {
        shares[lane] = sum;
    }
    workgroupBarrier();
    for (var k = 1u; k < 16u && lane == 0u; k++) {
        sum = combine(sum, shares[k]);
    }
    return sum;
}

fn stop_if_converged() {
    if (now.error <= p.tol && p.tol > 0.0) {
        now.stopped = CONVERGED;
    }
}

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    now = state.now;
    own = state.own;
    var sum = Totals();
    # if concluding
    for (var group = at.lane; group < p.groups; group += WORKGROUP) {
        sum = combine(sum, totals[group]);
    }
    storageBarrier();
    sum = over_workgroup(at.lane, sum);
    if (at.lane == 0u && now.stopped == 0u) {
        conclude(sum);
        state = Whole(now, own);
    }
    # else
    let end = select(0u, p.n, now.stopped == 0u && group_index(at) < p.groups);
    for (var node = thread_index(at); node < end; node += p.groups * WORKGROUP) {
        {{ "visit(node)" if moving else "sum = combine(sum, visit(node))" }};
    }
    # if not moving
    sum = over_workgroup(at.lane, sum);
    if (at.lane == 0u && end > 0u) {
        totals[group_index(at)] = sum;
    }
    # endif
    # endif
}
