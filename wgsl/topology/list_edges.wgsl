// Counts each thread's edges, or lists them. An undirected edge counts at its lower end. The list
// has a gap wherever a self-loop belongs.
# include "include/each_entry.wgsl"

var<storage, read_write> slots: array<u32>;
# if listing
// For each row and the one past the last, the self-loops of the window's earlier rows.
var<storage, read> loops_before: array<u32>;
var<storage, read_write> sources: array<u32>;
var<storage, read_write> targets: array<u32>;
# endif

fn visit(node: u32, entry: u32) {
    let other = neighbours[entry];
    if ({{ "true" if directed else "node < other" }}) {
        # if listing
        let place = slots[entry / RUN] + loops_before[node - p.first_row + u32(node < other)];
        sources[place] = node;
        targets[place] = other;
        # endif
        slots[entry / RUN]++;
    }
}
