// Starts each search of a pass at its source. No two have the same one.
# if counting
# include "include/path_counts.wgsl"
# endif

const WORKGROUP = 64u;

struct Params { words: u32, width: u32 }

var<uniform> p: Params;
var<storage, read> seeds: array<u32>;
var<storage, read_write> reached: array<u32>;
# if counting
var<storage, read_write> counts: array<Count>;
# endif

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    let search = thread_index(at);
    if (search < p.words * p.width && seeds[search] != 0xffffffffu) {
        let slot = seeds[search] * p.words + search / p.width;
        reached[slot] = 1u << (search % p.width);
        # if counting
        counts[slot * p.width + search % p.width] = COUNT_ONE;
        # endif
    }
}
