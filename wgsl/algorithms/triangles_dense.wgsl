// For one oriented edge a thread, in a graph whose adjacency matrix is held as bits. The first pass
// sets the edge's two bits. The second credits both ends with the neighbours that they share, and
// so counts each triangle twice at each of its nodes.

const WORKGROUP = 64u;

// A row of the matrix has 128 bits for each of `quads`.
struct Params { first_entry: u32, end_entry: u32, quads: u32 }

var<uniform> p: Params;
var<storage, read> owners: array<u32>;
var<storage, read> neighbours: array<u32>;
# if counting
var<storage, read> matrix: array<vec4u>;
var<storage, read_write> counts: array<atomic<u32>>;
# else
var<storage, read_write> matrix: array<atomic<u32>>;
# endif

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    let entry = p.first_entry + thread_index(at);
    if (entry >= p.end_entry) {
        return;
    }
    let a = owners[entry];
    let b = neighbours[entry];
    # if counting
    var sums = vec4u();
    for (var k = 0u; k < p.quads; k++) {
        sums += countOneBits(matrix[a * p.quads + k] & matrix[b * p.quads + k]);
    }
    atomicAdd(&counts[a], dot(sums, vec4u(1u)));
    atomicAdd(&counts[b], dot(sums, vec4u(1u)));
    # else
    atomicOr(&matrix[4u * a * p.quads + b / 32u], 1u << (b % 32u));
    atomicOr(&matrix[4u * b * p.quads + a / 32u], 1u << (a % 32u));
    # endif
}
