// Each node's best neighbour: the one of the highest weight over the product of the masses.
// The first pass finds the best score, and the second hangs the node under a neighbour that has it.
# include "include/each_entry.wgsl"
# include "include/random.wgsl"

var<storage, read> masses: array<f32>;
var<storage, read_write> best: array<atomic<u32>>;
# if weighted
var<storage, read> weights: array<f32>;
# endif
# if hang
var<storage, read_write> parents: array<atomic<u32>>;
# endif

fn visit(node: u32, entry: u32) {
    let other = neighbours[entry];
    // A few bits of the ratio, and then a hash of the pair, so that a mesh has no preferred axis.
    let ratio = {{ "weights[entry]" if weighted else "1.0" }} / (masses[node] * masses[other]);
    let noise = hash(hash(min(node, other)) + max(node, other));
    let score = (bitcast<u32>(ratio) & 0xfff00000u) | (noise >> 12u);
    let own = atomicLoad(&best[node]);
    # if hang
    // Scores rise, or node numbers fall, along every chain of parents, so there is no cycle.
    let theirs = atomicLoad(&best[other]);
    if (score == own && (theirs > own || (theirs == own && other < node))) {
        atomicMin(&parents[node], other);
    }
    # else
    if (score > own) {
        atomicMax(&best[node], score);
    }
    # endif
}
