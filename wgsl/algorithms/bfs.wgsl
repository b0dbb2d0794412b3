// Direction-optimising breadth-first search (Beamer, Asanović and Patterson, SC 2012).
# set own_params = "max_depth: u32, entries: f32, alpha: f32, min_bottom_up: u32, back_first_row: u32, back_rows: u32, back_piece_count: u32,"
# set copies = false
# include "include/frontier.wgsl"
# include "include/piece.wgsl"

const LONG_ROW = {{ long_row }}u;

// Every node's depth, then every node's parent.
var<storage, read_write> marks: array<atomic<u32>>;
// A window of the reversed graph.
var<storage, read> back_offsets: array<u32>;
var<storage, read> back_neighbours: array<u32>;
var<storage, read> back_pieces: array<Piece>;

fn depth(node: u32) -> u32 {
    return atomicLoad(&marks[node]);
}

// The lowest offer wins, so parents do not depend on timing. The first one discovers the node.
fn offer(node: u32, parent: u32) {
    let degree = degrees[node];
    if (atomicMin(&marks[p.n + node], parent) == NONE) {
        atomicStore(&marks[node], plan.level + 1u);
        enqueue(node, degree);
    }
}

fn decide() {
    plan.level = plan.round - 1u;
    // Looking up from every unreached node pays once the frontier holds much of what is left.
    let unexplored = p.entries - plan.traversed;
    let wide = found.edges >= p.min_bottom_up && f32(found.edges) * p.alpha >= unexplored;
    plan.kind = select(EXPAND, BOTTOM_UP, wide);
    if (found.edges == 0u || plan.level >= p.max_depth) {
        plan.kind = DONE;
    }
    plan.bottom_ups += u32(plan.kind == BOTTOM_UP);
}

fn seed(i: u32) {
    atomicStore(&marks[work.queue[i]], 0u);
    enqueue(work.queue[i], degrees[work.queue[i]]);
}

fn carried(node: u32) -> u32 {
    return node;
}

fn visit(node: u32, parent: u32, entry: u32) {
    if (depth(neighbours[entry]) > plan.level) {
        offer(neighbours[entry], parent);
    }
}

// Rows are sorted, so the first neighbour found in the frontier is the lowest.
fn look_up(row: u32, start: u32, end: u32, stride: u32) {
    let node = p.back_first_row + row;
    var entry = select(end, start, depth(node) > plan.level);
    var parent = NONE;
    for (; entry < end && parent == NONE; entry += stride) {
        parent = select(NONE, back_neighbours[entry], depth(back_neighbours[entry]) == plan.level);
    }
    if (parent != NONE) {
        offer(node, parent);
    }
}

fn other_cost() -> u32 {
    return select(0u, p.n + u32(p.entries), plan.kind == BOTTOM_UP);
}

fn other_round(thread: u32, threads: u32) {
    let on = u32(plan.kind == BOTTOM_UP);
    for (var i = thread / TEAM; i < on * p.back_piece_count; i += threads / TEAM) {
        let piece = back_pieces[i];
        look_up(piece.row, piece.start + thread % TEAM, piece.end, TEAM);
    }
    for (var row = thread; row < on * p.back_rows; row += threads) {
        let start = back_offsets[row];
        let end = back_offsets[row + 1u];
        look_up(row, start, select(end, start, end - start > LONG_ROW), 1u);
    }
}
