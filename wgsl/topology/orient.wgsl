// Marks each undirected edge at its end of lower degree, and notes each entry's row.
# include "include/each_entry.wgsl"

var<storage, read> degrees: array<u32>;
var<storage, read_write> slots: array<u32>;
var<storage, read_write> owners: array<u32>;

fn visit(node: u32, entry: u32) {
    let other = neighbours[entry];
    let rises = degrees[node] < degrees[other] || (degrees[node] == degrees[other] && node < other);
    slots[entry] = u32(rises);
    owners[entry] = node;
}
