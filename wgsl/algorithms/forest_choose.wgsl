// Each tree's lightest edge to another, compared word by word: the two halves of the weight, and
// then the row number. This pass finds word {{ word }} among the rows that match in the words before.

const WORKGROUP = 256u;

struct Params { count: u32, first_row: u32 }

var<uniform> p: Params;
var<storage, read> sources: array<u32>;
var<storage, read> targets: array<u32>;
var<storage, read> trees: array<u32>;
var<storage, read_write> best: array<array<atomic<u32>, {{ words }}>>;
# if words > 1
var<storage, read> weights: array<vec2u>;
# endif
# if word == words
// The last pass hangs each tree under the one that its edge leads to, and notes the row.
var<storage, read_write> parents: array<u32>;
var<storage, read_write> chosen: array<u32>;
var<storage, read_write> joined: u32;
# endif

// The high and low word of an integer in the order of the 64-bit floats, with -0 equal to 0.
fn sortable(bits: vec2u) -> vec2u {
    let negative = bits.y >= 0x80000000u && any(bits != vec2u(0u, 0x80000000u));
    return select(bits.yx | vec2u(0x80000000u, 0u), ~bits.yx, negative);
}

fn matches(tree: u32, key: vec3u) -> bool {
    return true{% for k in range(word) %} && atomicLoad(&best[tree][{{ k }}]) == key[{{ k }}]{% endfor %};
}

fn take(tree: u32, other: u32, key: vec3u) {
    # if word < words
    if (matches(tree, key) && key[{{ word }}] < atomicLoad(&best[tree][{{ word }}])) {
        atomicMin(&best[tree][{{ word }}], key[{{ word }}]);
    }
    # else
    // Of two trees that choose the same edge, the lower stays a root.
    if (matches(tree, key) && (other < tree || !matches(other, key))) {
        parents[tree] = other;
        chosen[tree] = key[{{ words - 1 }}];
        joined = 1u;
    }
    # endif
}

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    let i = thread_index(at);
    if (i >= p.count) {
        return;
    }
    let a = trees[sources[i]];
    let b = trees[targets[i]];
    if (a != b) {
        let key = {{ "vec3u(sortable(weights[i]), p.first_row + i)" if words > 1 else "vec3u(p.first_row + i)" }};
        take(a, b, key);
        take(b, a, key);
    }
}
