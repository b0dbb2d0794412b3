// Sparse product: adds up the segments of each long row, in blocks so as to lose fewer digits.
# include "include/segment.wgsl"

const WORKGROUP = 64u;
const BLOCK = 8u;

struct Params { count: u32 }

var<uniform> p: Params;
var<storage, read> stop: u32;
var<storage, read> joins: array<Join>;
var<storage, read_write> sums: array<f32>;

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    if (thread_index(at) >= p.count || stop != 0u) {
        return;
    }
    let join = joins[thread_index(at)];
    var sum = 0.0;
    for (var first = join.start; first < join.end; first += BLOCK * BLOCK) {
        var block = 0.0;
        for (var place = first; place < min(first + BLOCK * BLOCK, join.end); place += BLOCK) {
            var line = 0.0;
            # for k in range(8)
            line += select(0.0, sums[min(place + {{ k }}u, join.end - 1u)], place + {{ k }}u < join.end);
            # endfor
            block += line;
        }
        sum += block;
    }
    sums[join.node] = sum;
}
