// Joins the trees at the two ends of edges, always hanging the higher root under the lower.
//
// With `sample` set, each node takes only that one of its neighbours. Otherwise it takes all,
// unless it is already in the hub's tree: an edge that leaves that tree is seen from its other end.

const WORKGROUP = 256u;
const LONG_ROW = {{ long_row }}u;
const TEAM = 32u;
const ALL = 0xffffffffu;

struct Params { first_row: u32, rows: u32, piece_count: u32, sample: u32, hub: u32 }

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

fn link(one: u32, other: u32) {
    var a = parent(one);
    var b = parent(other);
    for (var turns = 0u; a != b && turns < 64u; turns++) {
        let high = max(a, b);
        let low = min(a, b);
        a = parent(high);
        if (a == high) {
            // If another thread hung this root first, its new parent is joined in its place.
            a = atomicMin(&parents[high], low);
            if (a == high) {
                return;
            }
        }
        b = parent(low);
    }
    if (a != b) {
        unfinished = 1u;
    }
}

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    var row = thread_index(at) - p.piece_count * TEAM;
    var span = vec2u();
    var stride = 1u;
    if (thread_index(at) / TEAM < p.piece_count) {
        let piece = pieces[thread_index(at) / TEAM];
        row = piece.row;
        span = vec2u(piece.start + at.lane % TEAM, piece.end);
        stride = TEAM;
    } else if (row < p.rows) {
        span = vec2u(offsets[row], offsets[row + 1u]);
        if (p.sample != ALL) {
            span = vec2u(span.x + p.sample, min(span.x + p.sample + 1u, span.y));
        } else if (span.y - span.x > LONG_ROW) {
            return;
        }
    }
    let node = p.first_row + row;
    if (span.x >= span.y || (p.sample == ALL && parent(node) == parent(p.hub))) {
        return;
    }
    loop {
        link(node, neighbours[span.x]);
        span.x += stride;
        if (span.x >= span.y) {
            break;
        }
    }
}
