// Lists the entries that join two groups, by those groups, with their weights if they have any.
// Before `listing`, each thread counts its own in `slots`; the scan of those is where they go.
# include "include/each_entry.wgsl"

var<storage, read> groups: array<u32>;
var<storage, read_write> slots: array<u32>;
# if listing
var<storage, read_write> from_groups: array<u32>;
var<storage, read_write> to_groups: array<u32>;
# if weighted
var<storage, read_write> new_weights: array<f32>;
var<storage, read> weights: array<f32>;
# endif
# endif

fn visit(node: u32, entry: u32) {
    let ends = vec2u(groups[node], groups[neighbours[entry]]);
    if (ends.x == ends.y) {
        return;
    }
    let slot = slots[entry / RUN];
    slots[entry / RUN] = slot + 1u;
    # if listing
    from_groups[slot] = ends.x;
    to_groups[slot] = ends.y;
    # if weighted
    new_weights[slot] = weights[entry];
    # endif
    # endif
}
