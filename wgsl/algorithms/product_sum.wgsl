// Sparse product: the sum over each segment, which LANES threads share.
# include "include/segment.wgsl"

const WORKGROUP = 256u;
const LANES = {{ lanes }}u;

// The workgroups are dealt into HANDS runs, each of `per_hand`.
const HANDS = {{ hands }}u;

struct Params { count: u32, per_hand: u32 }

var<uniform> p: Params;
var<storage, read> stop: u32;
var<storage, read> segments: array<Segment>;
var<storage, read> neighbours: array<u32>;
var<storage, read> vector: array<{{ "u32" if alike else "f32" }}>;
var<storage, read_write> sums: array<f32>;
# if weighted
var<storage, read> weights: array<f32>;
# endif
# if lanes > 1
var<workgroup> shares: array<f32, WORKGROUP>;
# endif

fn term(node: u32, entry: u32) -> f32 {
    let value = vector[neighbours[entry]];
    return {{ "f32(value == vector[node])" if alike else "value" }}{{ " * weights[entry]" if weighted }};
}

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    let hand = group_index(at) / p.per_hand;
    let group = group_index(at) % p.per_hand * HANDS + hand;
    let index = (group * WORKGROUP + at.lane) / LANES;
    let present = hand < HANDS && index < p.count && stop == 0u;
    var segment = Segment();
    if (present) {
        segment = segments[index];
    }
    // Four sums keep four gathers in flight, and lose fewer digits than one.
    var terms = vec4f();
    var entry = segment.start + at.lane % LANES;
    if (entry + 3u * LANES < segment.end) {
        loop {
            # for k in range(4)
            terms[{{ k }}] += term(segment.node, entry + {{ k }}u * LANES);
            # endfor
            entry += 4u * LANES;
            if (entry + 3u * LANES >= segment.end) {
                break;
            }
        }
    }
    # for k in range(3)
    if (entry + {{ k }}u * LANES < segment.end) {
        terms[{{ k }}] += term(segment.node, entry + {{ k }}u * LANES);
    }
    # endfor
    var sum = (terms.x + terms.y) + (terms.z + terms.w);
    # if lanes > 1
    shares[at.lane] = sum;
    workgroupBarrier();
    # endif
    if (present && at.lane % LANES == 0u) {
        # for k in range(1, lanes)
        sum += shares[at.lane + {{ k }}u];
        # endfor
        sums[segment.place] = sum;
    }
}
