// For each node, a sum over the searches that have reached it from elsewhere. With `counting` that
// is of its dependencies, and otherwise of the searches and their distances.

const WORKGROUP = 128u;

struct Params { searches: u32, n: u32 }

var<uniform> p: Params;
var<storage, read> levels: array<u32>;
# if counting
alias Total = f32;
var<storage, read> dependencies: array<f32>;
# else
alias Total = vec2u;
# endif
var<storage, read_write> totals: array<Total>;

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    let node = thread_index(at);
    if (node >= p.n) {
        return;
    }
    var total = Total();
    for (var cell = node; cell < p.searches * p.n; cell += p.n) {
        let level = levels[cell];
        if (level > 1u) {
            total += {{ "dependencies[cell]" if counting else "vec2u(1u, level - 1u)" }};
        }
    }
    totals[node] = total;
}
