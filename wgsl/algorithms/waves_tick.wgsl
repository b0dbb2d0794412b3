// Moves the searches on to the next level, or back to the last.

const WORKGROUP = 1u;

struct Params { step: i32 }

var<uniform> p: Params;
var<storage, read_write> levels: array<i32>;

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    levels[0] += p.step;
}
