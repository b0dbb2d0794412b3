// Joins the trees at the two ends of edges, always hanging the higher root under the lower.
// By `edges`, a node takes:
//
//   second    its second neighbour;
//   outside   all its neighbours, unless it is in the hub's tree, since an edge that leaves that
//             tree is seen from its other end;
//   lower     its neighbours that are lower than itself, but for the first.

const WORKGROUP = 256u;
const LONG_ROW = {{ long_row }}u;
const TEAM = {{ team }}u;

struct Params { first_row: u32, rows: u32, piece_count: u32, hub: u32 }

struct Piece { row: u32, start: u32, end: u32 }

var<uniform> p: Params;
var<storage, read> offsets: array<u32>;
var<storage, read> neighbours: array<u32>;
var<storage, read> pieces: array<Piece>;
var<storage, read_write> parents: array<atomic<u32>>;
var<storage, read_write> unfinished: u32;

fn parent(node: u32) -> u32 {
    return atomicLoad(&parents[node]);
}

// Whether the two are joined before the turns run out.
fn link(one: u32, other: u32) -> bool {
    var a = parent(one);
    var b = parent(other);
    var turns = 0u;
    loop {
        let high = max(a, b);
        b = min(a, b);
        // This hangs a root under b. Any other node gives up its parent, which is joined instead.
        a = atomicMin(&parents[high], b);
        turns++;
        if (a == high || a == b || high == b) {
            return true;
        }
        if (turns == 256u) {
            return false;
        }
    }
    return false;
}

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    var row = thread_index(at) - p.piece_count * TEAM;
    var span = vec2u();
    var stride = 1u;
    if (row < p.rows) {
        span = vec2u(offsets[row], offsets[row + 1u]);
        # if edges == "second"
        span = vec2u(span.x + 1u, min(span.x + 2u, span.y));
        # else
        span.x = select(span.x + {{ (edges == "lower") | int }}u, span.y, span.y - span.x > LONG_ROW);
        # endif
    }
    # if has_pieces
    if (thread_index(at) / TEAM < p.piece_count) {
        let piece = pieces[thread_index(at) / TEAM];
        row = piece.row;
        span = vec2u(piece.start + at.lane % TEAM, piece.end);
        stride = TEAM;
    }
    # endif
    let node = p.first_row + row;
    if (span.x >= span.y{{ " || parent(node) == parent(p.hub)" if edges == "outside" }}) {
        return;
    }
    var joined = true;
    var other = neighbours[span.x];
    # if edges == "lower"
    if (other > node) {
        return;
    }
    # endif
    loop {
        joined &= link(node, other);
        span.x += stride;
        other = neighbours[min(span.x, span.y - 1u)];
        if (span.x >= span.y{{ " || other > node" if edges == "lower" }}) {
            break;
        }
    }
    if (!joined) {
        unfinished = 1u;
    }
}
