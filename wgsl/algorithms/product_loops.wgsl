// Sparse product: adds the terms of the self-loops.

const WORKGROUP = 64u;

struct Params { count: u32 }

var<uniform> p: Params;
var<storage, read> stop: u32;
var<storage, read> nodes: array<u32>;
var<storage, read> weights: array<f32>;
var<storage, read> vector: array<f32>;
var<storage, read_write> sums: array<f32>;

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    let i = thread_index(at);
    if (i < p.count && stop == 0u) {
        sums[nodes[i]] += weights[i]{{ " * vector[nodes[i]]" if not alike }};
    }
}
