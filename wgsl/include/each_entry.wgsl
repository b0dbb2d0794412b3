// Calls the including kernel's `visit(node, entry)` for every entry of a CSR window.
// A thread takes RUN consecutive entries, so hubs cost no more than other rows.

const WORKGROUP = 256u;
const RUN = {{ run }}u;

struct Params { first_row: u32, rows: u32, entries: u32 }

var<uniform> p: Params;
var<storage, read> offsets: array<u32>;
var<storage, read> neighbours: array<u32>;

// The row that holds `entry`, which is `low` or a later one, and before `high`.
fn row_of(entry: u32, bounds: vec2u) -> u32 {
    var low = bounds.x;
    var high = bounds.y;
    while (high - low > 1u) {
        let middle = (low + high) / 2u;
        if (offsets[middle] <= entry) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    let first = thread_index(at) * RUN;
    if (first >= p.entries) {
        return;
    }
    var row = row_of(first, vec2u(0u, p.rows));
    for (var entry = first; entry < min(first + RUN, p.entries); entry++) {
        row += u32(offsets[row + 1u] <= entry);
        row = row_of(entry, vec2u(row, select(row, p.rows, offsets[row + 1u] <= entry)));
        visit(p.first_row + row, entry);
    }
}
