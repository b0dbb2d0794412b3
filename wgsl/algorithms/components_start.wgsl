// Hangs each node under its lowest neighbour, if that is lower than itself.

const WORKGROUP = 256u;

struct Params { first_row: u32, rows: u32 }

var<uniform> p: Params;
var<storage, read> offsets: array<u32>;
var<storage, read> neighbours: array<u32>;
var<storage, read_write> parents: array<u32>;
# if alike
var<storage, read> labels: array<u32>;
# endif

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    let row = thread_index(at);
    if (row < p.rows) {
        let node = p.first_row + row;
        let start = offsets[row];
        let lowest = select(node, min(node, neighbours[start]), start < offsets[row + 1u]);
        parents[node] = {{ "select(node, lowest, labels[lowest] == labels[node])" if alike else "lowest" }};
    }
}
