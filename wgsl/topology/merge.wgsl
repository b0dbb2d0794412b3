// One level of merging the weights of a repeated pair, by their {{ how }}, into its first entry.
//
// A pair can repeat millions of times, more than one thread may loop. So a run is cut at the
// multiples of FAN * stride, and each part's head takes in the heads of the level below.

const WORKGROUP = 256u;
const FAN = {{ fan }}u;

struct Params { count: u32, stride: u32 }

var<uniform> p: Params;
var<storage, read> rows: array<u32>;
var<storage, read> columns: array<u32>;
var<storage, read_write> weights: array<f32>;

fn same_pair(a: u32, b: u32) -> bool {
    return rows[a] == rows[b] && columns[a] == columns[b];
}

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    let i = thread_index(at);
    if (i >= p.count) {
        return;
    }
    let on_cut = i % p.stride == 0u && (i / p.stride) % FAN == 0u;
    if (!on_cut && same_pair(i - 1u, i)) {
        return;
    }
    var merged = weights[i];
    for (var part = i / p.stride + 1u; part % FAN != 0u; part++) {
        let head = part * p.stride;
        if (head >= p.count || !same_pair(head, i)) {
            break;
        }
        merged = {{ "merged + weights[head]" if how == "sum" else "min(merged, weights[head])" }};
    }
    weights[i] = merged;
}
