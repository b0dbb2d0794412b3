// Marks the sorted entries to keep: the first of each pair, unless it is a loop.

const WORKGROUP = 256u;

struct Params { count: u32 }

var<uniform> p: Params;
var<storage, read> rows: array<u32>;
var<storage, read> columns: array<u32>;
var<storage, read_write> slots: array<u32>;

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    let i = thread_index(at);
    if (i >= p.count) {
        return;
    }
    let row = rows[i];
    let before = max(i, 1u) - 1u;
    let repeat = i > 0u && rows[before] == row && columns[before] == columns[i];
    slots[i] = u32(!repeat && row != columns[i]);
}
