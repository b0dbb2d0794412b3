// Each node's place along a Hilbert curve, as a key of {{ bits }} bits.
//
// Half of the keys go to a grid over the core of the layout. The rest go to eight coarser grids
// around it, each four times as wide as the last, so outliers leave the core its resolution.
# include "include/run_state.wgsl"

const WORKGROUP = 256u;

struct Params { n: u32 }

var<uniform> p: Params;
var<storage, read> state: RunState;
var<storage, read> positions: array<vec2f>;
var<storage, read_write> keys: array<u32>;
var<storage, read_write> order: array<u32>;

// The place of a point of the square from -1 to 1, in {{ bits - 2 }} bits.
fn hilbert(point: vec2f) -> u32 {
    let half = {{ 2 ** (bits // 2 - 2) }}.0;
    var at = vec2u(clamp((point + 1.0) * half, vec2f(), vec2f(2.0 * half - 1.0)));
    var key = 0u;
    # for level in range(bits // 2 - 2, -1, -1)
    {
        let side = (at >> vec2u({{ level }}u)) & vec2u(1u);
        key = 4u * key + ((3u * side.x) ^ side.y);
        at = select(at, select(at, ~at, side.x == 1u).yx, side.y == 0u);
    }
    # endfor
    return key;
}

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    let i = thread_index(at);
    if (i >= p.n) {
        return;
    }
    let offset = (positions[i] - state.centre) / state.core_radius;
    let reach = max(max(abs(offset.x), abs(offset.y)), 1.0);
    let ring = min(ceil(log2(reach) / 2.0), 8.0);
    let key = hilbert(offset / max(exp2(2.0 * ring), reach));
    keys[i] = select(key, ((7u + u32(ring)) << {{ bits - 4 }}u) | (key >> 2u), reach > 1.0);
    order[i] = i;
}
