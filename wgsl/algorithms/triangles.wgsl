// For one oriented edge a thread, finds the nodes that both its ends point to. The edge comes from
// one window and its head's row from another, or the same.

const WORKGROUP = 64u;

struct Params {
    first_entry: u32,
    end_entry: u32,
    first_row: u32,
    head_first_row: u32,
    head_rows: u32,
    // Skipping ahead by search beats merging when one row is this many times as long.
    search_ratio: u32,
}

var<uniform> p: Params;
var<storage, read> owners: array<u32>;
var<storage, read> offsets: array<u32>;
var<storage, read> neighbours: array<u32>;
var<storage, read> head_offsets: array<u32>;
var<storage, read> head_neighbours: array<u32>;
var<storage, read_write> counts: array<atomic<u32>>;
var<storage, read_write> overrun: u32;

{# Searches the `long` row for each node of the `short` one. #}
# macro search(name, short, long)
fn {{ name }}(short: vec2u, long: vec2u) -> u32 {
    var shared_nodes = 0u;
    var low = long.x;
    for (var i = short.x; i < short.y; i++) {
        let node = {{ short }}[i];
        var high = long.y;
        while (low < high) {
            let middle = (low + high) / 2u;
            let below = {{ long }}[middle] < node;
            low = select(low, middle + 1u, below);
            high = select(middle, high, below);
        }
        if (low < long.y && {{ long }}[low] == node) {
            atomicAdd(&counts[node], 1u);
            shared_nodes++;
        }
    }
    return shared_nodes;
}
# endmacro
{{ search("search_head", "neighbours", "head_neighbours") }}
{{ search("search_tail", "head_neighbours", "neighbours") }}

fn merge(tail: vec2u, head: vec2u) -> u32 {
    var shared_nodes = 0u;
    var i = tail.x;
    var j = head.x;
    while (i < tail.y && j < head.y) {
        let a = neighbours[i];
        let b = head_neighbours[j];
        if (a == b) {
            atomicAdd(&counts[a], 1u);
            shared_nodes++;
        }
        i += u32(a <= b);
        j += u32(b <= a);
    }
    return shared_nodes;
}

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    let entry = p.first_entry + thread_index(at);
    if (entry >= p.end_entry || neighbours[entry] - p.head_first_row >= p.head_rows) {
        return;
    }
    let row = owners[entry] - p.first_row;
    let head_row = neighbours[entry] - p.head_first_row;
    let tail = vec2u(offsets[row], offsets[row + 1u]);
    let head = vec2u(head_offsets[head_row], head_offsets[head_row + 1u]);
    var closed = 0u;
    if (head.y - head.x > p.search_ratio * (tail.y - tail.x)) {
        closed = search_head(tail, head);
    } else if (tail.y - tail.x > p.search_ratio * (head.y - head.x)) {
        closed = search_tail(head, tail);
    } else {
        closed = merge(tail, head);
    }
    if (closed > 0u) {
        atomicAdd(&counts[owners[entry]], closed);
        atomicAdd(&counts[neighbours[entry]], closed);
    }
    if (loops_were_cut(p.first_row)) {
        overrun = 1u;
    }
}
