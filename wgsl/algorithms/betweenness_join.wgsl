// Adds up the segments of each long row, with a thread for each search.
# include "include/segment.wgsl"
# include "include/path_counts.wgsl"

const WORKGROUP = 128u;

struct Params { count: u32, words: u32, width: u32 }

var<uniform> p: Params;
var<storage, read> joins: array<Join>;
var<storage, read> reached: array<u32>;
var<storage, read> seen: array<u32>;
var<storage, read_write> cells: array<Count>;

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    let searches = p.words * p.width;
    let search = thread_index(at) % searches;
    if (thread_index(at) / searches >= p.count) {
        return;
    }
    let join = joins[thread_index(at) / searches];
    let slot = join.node * p.words + search / p.width;
    if ((((reached[slot] & ~seen[slot]) >> (search % p.width)) & 1u) == 0u) {
        return;
    }
    var sum = COUNT_ZERO;
    for (var first = join.start; first < join.end; first += 8u) {
        var line = COUNT_ZERO;
        # for k in range(8)
        line = count_add(line, select(COUNT_ZERO, cells[min(first + {{ k }}u, join.end - 1u) * searches + search], first + {{ k }}u < join.end));
        # endfor
        sum = count_add(sum, line);
    }
    cells[join.node * searches + search] = sum;
}
