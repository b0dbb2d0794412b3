// Each node's place along a Hilbert curve, as a key of {{ bits }} bits.
//
// Half of the keys go to a grid over the core of the layout. The rest go to eight coarser grids
// around it, each four times as wide as the last, so outliers leave the core its resolution.
# include "include/space.wgsl"
# include "include/run_state.wgsl"

const WORKGROUP = 256u;

struct Params { n: u32 }

var<uniform> p: Params;
var<storage, read> state: RunState;
var<storage, read> positions: array<Vec>;
var<storage, read_write> keys: array<u32>;
var<storage, read_write> order: array<u32>;
# if packed
var<storage, read> members: array<u32>;
# endif

# set levels = (bits - 2) // dim
// The place of a point of the square or cube from -1 to 1, in {{ bits - 2 }} bits.
fn hilbert(place: Vec) -> u32 {
    let half = {{ 2 ** (levels - 1) }}.0;
    var at = vec{{ dim }}u(clamp((place + 1.0) * half, Vec(), Vec(2.0 * half - 1.0)));
    var key = 0u;
    # if dim == 2
    # for level in range(levels - 1, -1, -1)
    {
        let side = (at >> vec2u({{ level }}u)) & vec2u(1u);
        key = 4u * key + ((3u * side.x) ^ side.y);
        at = select(at, select(at, ~at, side.x == 1u).yx, side.y == 0u);
    }
    # endfor
    # else
    // Skilling (2004): each bit reflects or swaps the axes below it, which leaves a Gray code.
    # for level in range(levels - 1, -1, -1)
    {
        let side = (at >> vec3u({{ level }}u)) & vec3u(1u);
        key = 8u * key + 4u * side.x + 2u * side.y + side.z;
        at = select(at, vec3u(~at.x, at.yz), side.x == 1u);
        at = select(at.yxz, vec3u(~at.x, at.yz), side.y == 1u);
        at = select(at.zyx, vec3u(~at.x, at.yz), side.z == 1u);
    }
    # endfor
    # for shift in (1, 2, 4, 8, 16)
    key ^= key >> {{ shift }}u;
    # endfor
    # endif
    return key;
}

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    let i = thread_index(at);
    if (i >= p.n) {
        return;
    }
    let node = {{ "members[i]" if packed else "i" }};
    let offset = (positions[node] - point(state.centre)) / state.core_radius;
    let sides = abs(in_3d(offset));
    let reach = max(max(sides.x, sides.y), max(sides.z, 1.0));
    let ring = min(ceil(log2(reach) / 2.0), 8.0);
    let key = hilbert(offset / max(exp2(2.0 * ring), reach));
    keys[i] = select(key, ((7u + u32(ring)) << {{ bits - 4 }}u) | (key >> 2u), reach > 1.0);
    order[i] = node;
}
