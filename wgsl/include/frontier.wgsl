// A search that goes from frontier to frontier, steered on the device.
//
// A dispatch does one round, with as many threads as fill the device. Every thread derives the
// round's plan for itself, so there is no control kernel. Plans and tallies lie in a ring of three:
// a dispatch reads one slot, fills the next and clears the third. While frontiers are small, one
// workgroup goes on alone through many rounds in a single dispatch.
//
// The including kernel supplies, with `plan` and `found` in scope:
//
//   fn decide()                            changes `plan` for the next round
//   fn seed(i)                             takes the i-th of `p.seeds` start nodes
//   fn carried(node) -> u32                what each visit from a frontier node needs of it
//   fn visit(node, carried, entry)         follows a CSR entry, and may `enqueue` its other end
//   fn other_round(thread, threads)        does a round of a kind of its own
//   fn other_cost() -> u32                 the number of items in such a round
//
// A node number past `p.n` stands for that node in another copy of the graph, so that several
// independent searches can share their rounds.
# include "include/frontier_plan.wgsl"

const WORKGROUP = {{ workgroup }}u;
// A row of up to SHORT_ROW entries gets SHORT_LANES threads; a longer one, TEAM for each piece.
const SHORT_ROW = {{ short_row }}u;
const SHORT_LANES = {{ short_lanes }}u;
const TEAM = {{ team }}u;
const PIECE = {{ piece }}u;
const MAX_PIECES = 1024u;
// Keeps a lone workgroup's loops within a software adapter's limit.
const SOLO_BUDGET = 40000u;
const NONE = 0xffffffffu;

struct Params {
    phase: u32,
    n: u32,
    slots: u32,         // nodes times copies
    piece_slots: u32,
    seeds: u32,
    first_row: u32,
    rows: u32,
    is_first_window: u32,
    solo_limit: u32,
    {{ own_params }}
}

struct Tally {
    rows: atomic<u32>,
    pieces: atomic<u32>,
    edges: atomic<u32>,
    deferred: atomic<u32>,
    not_nearest: atomic<u32>,   // inverted, so that zero means none
}

struct Found { rows: u32, pieces: u32, edges: u32, deferred: u32, nearest: u32 }

struct Work {
    overrun: atomic<u32>,   // 1 if the adapter has cut a kernel's loops short
    plans: array<Plan, 3>,
    tallies: array<Tally, 3>,
    // Two sides of `slots` short rows, then two of `piece_slots` pairs of node and piece number.
    queue: array<u32>,
}

var<uniform> p: Params;
var<storage, read_write> work: Work;
var<storage, read> degrees: array<u32>;
var<storage, read> offsets: array<u32>;
var<storage, read> neighbours: array<u32>;

var<workgroup> shared_found: Found;

var<private> plan: Plan;
var<private> found: Found;
var<private> next: u32;
var<private> own_edges: u32;
var<private> own_nearest: u32;

fn original(node: u32) -> u32 {
    return {{ "node % p.n" if copies else "node" }};
}

fn piece_count(degree: u32) -> u32 {
    return min((degree + PIECE - 1u) / PIECE, MAX_PIECES);
}

fn piece_place(side: u32, index: u32) -> u32 {
    return 2u * (p.slots + side * p.piece_slots + index);
}

// Adds a node to the next frontier, at most once a round. Callers load `degree` early, so that its
// latency overlaps that of their atomics.
fn enqueue(node: u32, degree: u32) {
    let side = ~plan.round & 1u;
    own_edges += degree;
    if (degree <= SHORT_ROW) {
        work.queue[side * p.slots + atomicAdd(&work.tallies[next].rows, 1u)] = node;
    } else {
        let count = piece_count(degree);
        let first = atomicAdd(&work.tallies[next].pieces, count);
        for (var piece = 0u; piece < count; piece++) {
            work.queue[piece_place(side, first + piece)] = node;
            work.queue[piece_place(side, first + piece) + 1u] = piece;
        }
    }
}

// Visits piece `piece` of `count` of a node's row, if this window holds it.
fn visit_row(node: u32, piece: u32, count: u32, lane: u32, lanes: u32) {
    let row = original(node) - p.first_row;
    if (row >= p.rows) {
        return;
    }
    let row_end = offsets[row + 1u];
    let size = (row_end - offsets[row] + count - 1u) / count;
    let start = offsets[row] + piece * size;
    let end = min(start + size, row_end);
    let value = carried(node);
    var entry = start + lane;
    if (entry < end) {
        loop {
            visit(node, value, entry);
            entry += lanes;
            if (entry >= end) {
                break;
            }
        }
    }
}

fn do_round(thread: u32, threads: u32) {
    own_edges = 0u;
    own_nearest = NONE;
    let side = plan.round & 1u;
    let rows = select(0u, found.rows, plan.kind == EXPAND);
    let pieces = select(0u, found.pieces, plan.kind == EXPAND);
    for (var i = thread / TEAM; i < pieces; i += threads / TEAM) {
        let node = work.queue[piece_place(side, i)];
        let piece = work.queue[piece_place(side, i) + 1u];
        visit_row(node, piece, piece_count(degrees[original(node)]), thread % TEAM, TEAM);
    }
    // From the last thread down, as the pieces went to the first ones.
    for (var i = (threads - 1u - thread) / SHORT_LANES; i < rows; i += threads / SHORT_LANES) {
        visit_row(work.queue[side * p.slots + i], 0u, 1u, thread % SHORT_LANES, SHORT_LANES);
    }
    let seeds = select(0u, p.seeds * p.is_first_window, plan.kind == SEED);
    for (var i = thread; i < seeds; i += threads) {
        seed(i);
    }
    other_round(thread, threads);
    if (own_edges > 0u) {
        atomicAdd(&work.tallies[next].edges, own_edges);
    }
    if (own_nearest != NONE) {
        atomicMax(&work.tallies[next].not_nearest, ~own_nearest);
    }
}

// Moves `plan` on by the tally in `slot`, and returns the size of the round that it plans.
fn plan_round(lane: u32, slot: u32) -> u32 {
    // One lane reads for all, since atomic loads of one address queue up across the whole device.
    if (lane == 0u) {
        shared_found = Found(
            atomicLoad(&work.tallies[slot].rows),
            atomicLoad(&work.tallies[slot].pieces),
            atomicLoad(&work.tallies[slot].edges),
            atomicLoad(&work.tallies[slot].deferred),
            ~atomicLoad(&work.tallies[slot].not_nearest),
        );
    }
    found = workgroupUniformLoad(&shared_found);
    if (plan.kind == START) {
        plan.kind = SEED;
        plan.nearest = NONE;
        return p.seeds;
    }
    if (plan.kind != DONE) {
        plan.round++;
        plan.traversed += f32(found.edges);
        decide();
    }
    return select(other_cost(), found.edges + found.rows, plan.kind == EXPAND);
}

fn clear_tally(slot: u32) {
    # for name in ("rows", "pieces", "edges", "deferred", "not_nearest")
    atomicStore(&work.tallies[slot].{{ name }}, 0u);
    # endfor
}

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    next = (p.phase + 1u) % 3u;
    plan = work.plans[p.phase];
    var cost = plan_round(at.lane, p.phase);
    let solo = cost < p.solo_limit;
    if (group_index(at) > 0u && (solo || plan.kind == DONE)) {
        return;
    }
    let threads = WORKGROUP * select(at.groups.x * at.groups.y, 1u, solo);
    var spent = 0u;
    loop {
        do_round(thread_index(at), threads);
        if (!solo) {
            break;
        }
        storageBarrier();
        let last = plan;
        spent += cost + 64u;
        cost = plan_round(at.lane, next);
        if (plan.kind == DONE || cost >= p.solo_limit || spent > SOLO_BUDGET) {
            plan = last;
            break;
        }
        if (at.lane == 0u) {
            clear_tally(next);
        }
        storageBarrier();
    }
    if (thread_index(at) == 0u) {
        clear_tally((p.phase + 2u) % 3u);
        work.plans[next] = plan;
    }
    if (loops_were_cut(p.n)) {
        atomicStore(&work.overrun, 1u);
    }
}
