// values[i] = start + step * i.

const WORKGROUP = 256u;

struct Params { count: u32, start: u32, step: u32 }

var<uniform> p: Params;
var<storage, read_write> values: array<u32>;

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    let i = thread_index(at);
    if (i < p.count) {
        values[i] = p.start + p.step * i;
    }
}
