// All-pairs repulsion field. A workgroup takes WORKGROUP * {{ per_thread }} targets and one share of the
// sources, which it passes through workgroup memory; `field` has one layer per share.
//
// With packed components, `members` lists their nodes one component after another, and a node feels
// only the slots of that list within its entry of `spans`.
# include "include/space.wgsl"
# include "include/pairs.wgsl"

const WORKGROUP = {{ lanes }}u;
const BLOCK = {{ per_thread }}u * WORKGROUP;

struct Params { n: u32, layer_size: u32, first_block: u32, end_block: u32, shares: u32 }

var<uniform> p: Params;
var<storage, read> positions: array<Vec>;
var<storage, read> masses: array<f32>;
var<storage, read_write> field: array<Vec>;
# if packed
var<storage, read> members: array<u32>;
var<storage, read> spans: array<vec2u>;
# endif

var<workgroup> tile: array<vec4f, WORKGROUP>;

fn node_at(slot: u32) -> u32 {
    return {{ "members[min(slot, p.n - 1u)]" if packed else "min(slot, p.n - 1u)" }};
}

fn span_at(slot: u32) -> vec2u {
    return {{ "spans[min(slot, p.n - 1u)]" if packed else "vec2u(0u, p.n)" }};
}

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    let block = p.first_block + group_index(at) / p.shares;
    if (block >= p.end_block) {
        return;
    }
    let share = group_index(at) % p.shares;
    # for t in range(per_thread)
    let slot{{ t }} = block * BLOCK + {{ t }}u * WORKGROUP + at.lane;
    let position{{ t }} = positions[node_at(slot{{ t }})];
    let span{{ t }} = span_at(slot{{ t }});
    var sum{{ t }} = Vec();
    # endfor
    let sources = vec2u(span_at(block * BLOCK).x, span_at(block * BLOCK + BLOCK - 1u).y);
    let share_size = WORKGROUP * ((sources.y - sources.x - 1u) / (p.shares * WORKGROUP) + 1u);
    let end = min(sources.x + (share + 1u) * share_size, sources.y);
    for (var first = sources.x + share * share_size; first < end; first += WORKGROUP) {
        let j = node_at(first + at.lane);
        tile[at.lane] = body(positions[j], select(0.0, masses[j], first + at.lane < end));
        workgroupBarrier();
        // Summing each tile apart keeps the rounding error of long sums small.
        # for t in range(per_thread)
        var part{{ t }} = Vec();
        # endfor
        for (var k = 0u; k < min(WORKGROUP, end - first); k += {{ unroll }}u) {
            # for s in range(unroll)
            let source{{ s }} = tile[k + {{ s }}u];
            # for t in range(per_thread)
            # if packed
            let felt{{ s }}_{{ t }} = first + k - span{{ t }}.x + {{ s }}u < span{{ t }}.y - span{{ t }}.x;
            part{{ t }} += push(position{{ t }}, body(point(source{{ s }}), select(0.0, mass_of(source{{ s }}), felt{{ s }}_{{ t }})));
            # else
            part{{ t }} += push(position{{ t }}, source{{ s }});
            # endif
            # endfor
            # endfor
        }
        # for t in range(per_thread)
        sum{{ t }} += part{{ t }};
        # endfor
        workgroupBarrier();
    }
    # for t in range(per_thread)
    if (slot{{ t }} < p.n) {
        field[share * p.layer_size + node_at(slot{{ t }})] = sum{{ t }};
    }
    # endfor
}
