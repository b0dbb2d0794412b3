// A thread for each search, which goes on where the last dispatch left it. The including kernel
// supplies `advance(cells)`, where `cells` is the start of the search's part of each array.
# include "include/path_counts.wgsl"

// One vector of a software adapter, which gives each core whole workgroups.
const WORKGROUP = 8u;

struct Params { searches: u32, n: u32, turns: u32 }

struct Search {
    node: u32,      // whose row is being read; at first, the source
    entry: u32,
    end: u32,
    head: u32,      // the place after that node's in the queue
    tail: u32,
    next_level: u32,
    count: Count,
}

var<uniform> p: Params;
var<storage, read> offsets: array<u32>;
var<storage, read> neighbours: array<u32>;
var<storage, read_write> states: array<Search>;
var<storage, read_write> queues: array<u32>;
// 0 until a node is reached, and 1 at the source.
var<storage, read_write> levels: array<u32>;
# if counting
var<storage, read_write> counts: array<Count>;
# endif

var<private> now: Search;

fn open_row(node: u32, cells: u32) {
    now.node = node;
    now.entry = offsets[node];
    now.end = offsets[node + 1u];
    now.next_level = levels[cells + node] + 1u;
}

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    let search = thread_index(at);
    if (search < p.searches) {
        now = states[search];
        advance(search * p.n);
        states[search] = now;
    }
}
