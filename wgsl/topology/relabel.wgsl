// Lists each entry by the groups of its two ends, with its weight if it has one.
# include "include/each_entry.wgsl"

var<storage, read> groups: array<u32>;
var<storage, read_write> from_groups: array<u32>;
var<storage, read_write> to_groups: array<u32>;
# if weighted
var<storage, read_write> new_weights: array<f32>;
var<storage, read> weights: array<f32>;
# endif

fn visit(node: u32, entry: u32) {
    from_groups[entry] = groups[node];
    to_groups[entry] = groups[neighbours[entry]];
    # if weighted
    new_weights[entry] = weights[entry];
    # endif
}
