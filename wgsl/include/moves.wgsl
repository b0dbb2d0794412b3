// A shift of local moves, in three kernels: its nodes `tally` their neighbours' labels, those with
// long rows `elect` the best, and then all `move`. Nothing is read in the kernel that changes it,
// and all that threads share is summed in integers, so their order does not matter.
//
// Each shift leaves `ballots` ready for the next. It begins with a word for each part, which is 1 more than the
// node's label if the later kernels have work there. From `p.blocks` on it has a block for each part
// of a long row: four words, and then its slots of the row's hash table.
# include "include/each_busy.wgsl"
# include "include/random.wgsl"
# include "include/moves_node.wgsl"

const NONE = 0xffffffffu;

const BLOCK = {{ block }}u;
const GAIN = 0u;        // the best gain of the row, in its first block
const OFFER = 1u;       // the best gain that this part has seen...
const TICKET = 2u;      // ...and the label that has it
const CLAIMED = 3u;     // the last slot that this part has claimed
const HEADER = 4u;
// A slot has 1 more than its label, the weight, and the last slot that the same part had claimed.
const SLOTS = (BLOCK - HEADER) / 3u;

struct Params {
    count: u32, blocks: u32, shift: u32, shifts: u32,
    seed: u32, per_weight: f32, resolution: f32,
}

// Entries of a row, which has so many `parts` from the `first` on.
struct Part { node: u32, start: u32, end: u32, first: u32, parts: u32 }

var<uniform> p: Params;
var<storage, read> parts: array<Part>;
var<storage, read_write> ballots: array<atomic<u32>>;

fn block_of(part: u32) -> u32 {
    return p.blocks + part * BLOCK;
}

fn time_in(round: u32) -> u32 {
    return round * p.shifts + p.shift + 1u;
}
