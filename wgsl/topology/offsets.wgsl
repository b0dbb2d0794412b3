// Finds where each row starts among the kept entries.

const WORKGROUP = 256u;

struct Params { count: u32, first_row: u32, end_row: u32 }

var<uniform> p: Params;
var<storage, read> rows: array<u32>;
var<storage, read> slots: array<u32>;
var<storage, read_write> offsets: array<u32>;

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    let row = p.first_row + thread_index(at);
    if (row > p.end_row) {
        return;
    }
    var low = 0u;
    var high = p.count;
    while (low < high) {
        let middle = (low + high) / 2u;
        if (rows[middle] < row) {
            low = middle + 1u;
        } else {
            high = middle;
        }
    }
    offsets[thread_index(at)] = slots[low];
}
