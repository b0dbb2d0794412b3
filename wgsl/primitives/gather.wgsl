// result[i] = values[places[i]].

const WORKGROUP = 256u;

struct Params { count: u32 }

var<uniform> p: Params;
var<storage, read> values: array<u32>;
var<storage, read> places: array<u32>;
var<storage, read_write> result: array<u32>;

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    let i = thread_index(at);
    if (i < p.count) {
        result[i] = values[places[i]];
    }
}
