// All-pairs repulsion field. A workgroup takes WORKGROUP * {{ per_thread }} targets and one share of the
// sources, which it passes through workgroup memory; `field` has one layer per share.
# include "include/pairs.wgsl"

const WORKGROUP = 128u;

struct Params { n: u32, first_block: u32, end_block: u32, shares: u32, share_size: u32 }

var<uniform> p: Params;
var<storage, read> positions: array<vec2f>;
var<storage, read> masses: array<f32>;
var<storage, read_write> field: array<vec2f>;

var<workgroup> tile: array<vec4f, WORKGROUP>;

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    let block = p.first_block + group_index(at) / p.shares;
    if (block >= p.end_block) {
        return;
    }
    let share = group_index(at) % p.shares;
    # for t in range(per_thread)
    let node{{ t }} = (block * {{ per_thread }}u + {{ t }}u) * WORKGROUP + at.lane;
    let position{{ t }} = positions[min(node{{ t }}, p.n - 1u)];
    var sum{{ t }} = vec2f();
    # endfor
    let end = min((share + 1u) * p.share_size, p.n);
    for (var first = share * p.share_size; first < end; first += WORKGROUP) {
        let j = min(first + at.lane, end - 1u);
        tile[at.lane] = vec4f(positions[j], select(0.0, masses[j], first + at.lane < end), 0.0);
        workgroupBarrier();
        // Summing each tile apart keeps the rounding error of long sums small.
        # for t in range(per_thread)
        var part{{ t }} = vec2f();
        # endfor
        for (var k = 0u; k < min(WORKGROUP, end - first); k += 16u) {
            # for s in range(16)
            let source{{ s }} = tile[k + {{ s }}u].xyz;
            # for t in range(per_thread)
            part{{ t }} += push(position{{ t }}, source{{ s }});
            # endfor
            # endfor
        }
        # for t in range(per_thread)
        sum{{ t }} += part{{ t }};
        # endfor
        workgroupBarrier();
    }
    # for t in range(per_thread)
    if (node{{ t }} < p.n) {
        field[share * p.n + node{{ t }}] = sum{{ t }};
    }
    # endfor
}
