// Joins the trees at the two ends of edges, always hanging the higher root under the lower.
// By `edges`, a node takes:
//
//   second    its second neighbour, unless it is in the hub's tree;
//   outside   likewise all its neighbours, since an edge that leaves that tree is seen from its
//             other end;
//   lower     its neighbours that are lower than itself, but for the first.
//
// With `alike`, only edges between equal labels count.
# include "include/piece.wgsl"

const WORKGROUP = 256u;
const LONG_ROW = {{ long_row }}u;
const RUN = {{ run }}u;
const TEAM = {{ team }}u;

struct Params { first_row: u32, rows: u32, piece_count: u32, hub: u32 }

var<uniform> p: Params;
var<storage, read> offsets: array<u32>;
var<storage, read> neighbours: array<u32>;
var<storage, read> pieces: array<Piece>;
var<storage, read_write> parents: array<atomic<u32>>;
var<storage, read_write> unfinished: u32;
# if alike
var<storage, read> labels: array<u32>;
# endif

fn parent(node: u32) -> u32 {
    return atomicLoad(&parents[node]);
}

// Whether the two are joined before the turns run out.
fn link(one: u32, other: u32) -> bool {
    var a = parent(one);
    var b = parent(other);
    if (a == b) {
        return true;
    }
    var turns = 0u;
    loop {
        let high = max(a, b);
        b = min(a, b);
        // This hangs a root under b. Any other node gives up its parent, which is joined instead.
        a = parent(high);
        if (a > b) {
            a = atomicMin(&parents[high], b);
        }
        turns++;
        if (a == high || a == b) {
            return true;
        }
        if (turns == 256u) {
            return false;
        }
    }
    return false;
}

fn link_along(row: u32, start: u32, end: u32, stride: u32) {
    if (start >= end) {
        return;
    }
    let node = p.first_row + row;
    var entry = start;
    var other = neighbours[entry];
    # if edges == "lower"
    if (other > node) {
        return;
    }
    # endif
    var joined = true;
    loop {
        joined &= link(node, {{ "select(node, other, labels[other] == labels[node])" if alike else "other" }});
        entry += stride;
        other = neighbours[min(entry, end - 1u)];
        if (entry >= end{{ " || other > node" if edges == "lower" }}) {
            break;
        }
    }
    if (!joined) {
        unfinished = 1u;
    }
}

fn skipped(row: u32) -> bool {
    return {{ "parent(p.first_row + row) == parent(p.hub)" if edges != "lower" else "false" }};
}

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    # if has_pieces
    if (thread_index(at) / TEAM < p.piece_count) {
        let piece = pieces[thread_index(at) / TEAM];
        link_along(piece.row, piece.start + at.lane % TEAM, select(piece.end, 0u, skipped(piece.row)), TEAM);
        return;
    }
    # endif
    var row = (thread_index(at) - p.piece_count * TEAM) * RUN;
    let end_row = min(row + RUN, p.rows);
    loop {
        # if edges != "lower"
        while (row < end_row && skipped(row)) {
            row++;
        }
        # endif
        if (row < end_row) {
            let start = offsets[row];
            let end = offsets[row + 1u];
            # if edges == "second"
            link_along(row, start + 1u, min(start + 2u, end), 1u);
            # else
            link_along(row, start + {{ (edges == "lower") | int }}u, select(end, 0u, end - start > LONG_ROW), 1u);
            # endif
        }
        row++;
        if (row >= end_row) {
            break;
        }
    }
    if (loops_were_cut(p.rows)) {
        unfinished = 1u;
    }
}
