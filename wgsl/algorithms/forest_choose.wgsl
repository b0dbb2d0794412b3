// Each tree's lightest edge to another, compared word by word: the two halves of the weight, and
// then the row number. This pass finds word {{ word }} among the rows that match in the words before.

const WORKGROUP = 256u;
const RUN = {{ run }}u;
const WORD = {{ word }}u;
const INSIDE = 0xffffffffu;

struct Params { count: u32, first_row: u32, n: u32 }

var<uniform> p: Params;
var<storage, read> sources: array<u32>;
var<storage, read> targets: array<u32>;
// For each row: whether it may still be chosen in this round, or INSIDE once it lies within a tree.
var<storage, read_write> standing: array<u32>;
var<storage, read> trees: array<u32>;
var<storage, read_write> best: array<array<atomic<u32>, {{ words }}>>;
# if words > 1
var<storage, read> weights: array<vec2u>;
# endif
# if word == words
// The last pass hangs each tree under the one that its edge leads to, and notes the row.
var<storage, read_write> parents: array<u32>;
// A row for each node, and last a word that is set to 1 if any tree is joined.
var<storage, read_write> chosen: array<u32>;
# endif

// The high and low word of an integer in the order of the 64-bit floats, with -0 equal to 0.
fn sortable(bits: vec2u) -> vec2u {
    let negative = bits.y >= 0x80000000u && any(bits != vec2u(0u, 0x80000000u));
    return select(bits.yx | vec2u(0x80000000u, 0u), ~bits.yx, negative);
}

fn matches(tree: u32, key: vec3u) -> bool {
    return true{% for k in range(word) %} && atomicLoad(&best[tree][{{ k }}]) == key[{{ k }}]{% endfor %};
}

// Whether the key is the tree's best so far as the earlier passes can tell.
fn take(tree: u32, other: u32, key: vec3u) -> bool {
    let is_best = matches(tree, key);
    # if word < words
    if (is_best && key[{{ word }}] < atomicLoad(&best[tree][{{ word }}])) {
        atomicMin(&best[tree][{{ word }}], key[{{ word }}]);
    }
    # else
    // Of two trees that choose the same edge, the lower stays a root.
    if (is_best && (other < tree || !matches(other, key))) {
        parents[tree] = other;
        chosen[tree] = key[{{ words - 1 }}];
        chosen[p.n] = 1u;
    }
    # endif
    return is_best;
}

fn look_at(i: u32) {
    let a = trees[sources[i]];
    let b = trees[targets[i]];
    let key = {{ "vec3u(sortable(weights[i]), p.first_row + i)" if words > 1 else "vec3u(p.first_row + i)" }};
    if (a == b) {
        standing[i] = INSIDE;
        return;
    }
    let is_candidate = take(a, b, key) | take(b, a, key);
    standing[i] = u32(is_candidate);
}

fn skipped(i: u32) -> bool {
    return standing[i] == INSIDE || (WORD > 0u && standing[i] == 0u);
}

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    var i = thread_index(at) * RUN;
    let end = min(i + RUN, p.count);
    loop {
        while (i < end && skipped(i)) {
            i++;
        }
        if (i < end) {
            look_at(i);
        }
        i++;
        if (i >= end) {
            break;
        }
    }
}
