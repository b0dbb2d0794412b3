// Moves each kept entry's value to its slot. `slots` is the scan of the marks.

const WORKGROUP = 256u;

struct Params { count: u32 }

var<uniform> p: Params;
var<storage, read> slots: array<u32>;
var<storage, read> values: array<u32>;
var<storage, read_write> kept: array<u32>;

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    let i = thread_index(at);
    if (i < p.count && slots[i + 1u] != slots[i]) {
        kept[slots[i]] = values[i];
    }
}
