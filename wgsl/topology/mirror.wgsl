// Fills the second half of the entries with the first half reversed.

const WORKGROUP = 256u;

struct Params { half: u32 }

var<uniform> p: Params;
var<storage, read_write> rows: array<u32>;
var<storage, read_write> columns: array<u32>;

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    let i = thread_index(at);
    if (i < p.half) {
        rows[p.half + i] = columns[i];
        columns[p.half + i] = rows[i];
    }
}
