// For each edge whose ends carry different labels, points the larger label at the smaller.
// A thread takes RUN consecutive CSR entries, so hubs cost no more than other rows.

const WORKGROUP = 256u;
const RUN = {{ run }}u;

struct Params { first_row: u32, rows: u32, entries: u32 }

var<uniform> p: Params;
var<storage, read> offsets: array<u32>;
var<storage, read> neighbours: array<u32>;
var<storage, read> labels: array<u32>;
var<storage, read_write> parents: array<atomic<u32>>;
var<storage, read_write> changed: u32;

fn row_of(entry: u32) -> u32 {
    var low = 0u;
    var high = p.rows;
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
    var row = 0u;
    var row_end = 0u;
    var own = 0u;
    for (var entry = first; entry < min(first + RUN, p.entries); entry++) {
        if (entry >= row_end) {
            row++;
            if (entry == first || offsets[row + 1u] <= entry) {
                row = row_of(entry);
            }
            row_end = offsets[row + 1u];
            own = labels[p.first_row + row];
        }
        let other = labels[neighbours[entry]];
        if (other < own && other < atomicLoad(&parents[own])) {
            atomicMin(&parents[own], other);
            changed = 1u;
        }
    }
}
