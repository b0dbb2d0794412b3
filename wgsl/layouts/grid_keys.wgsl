// Each node's place along a Hilbert curve over a grid of 2^{{ bits // 2 }} cells a side.
//
// The grid is linear over the core of the layout and logarithmic outside it, so that outliers at
// any distance leave the core its resolution.
# include "include/run_state.wgsl"

const WORKGROUP = 256u;

struct Params { n: u32 }

var<uniform> p: Params;
var<storage, read> state: RunState;
var<storage, read> positions: array<vec2f>;
var<storage, read_write> keys: array<u32>;
var<storage, read_write> order: array<u32>;

fn hilbert(cell: vec2u) -> u32 {
    var at = cell;
    var key = 0u;
    # for level in range(bits // 2 - 1, -1, -1)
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
    var offset = (positions[i] - state.centre) / state.core_radius;
    let reach = max(abs(offset.x), abs(offset.y));
    if (reach > 1.0) {
        let folds = log(reach);
        offset *= (1.0 + folds / (1.0 + folds)) / reach;
    }
    let side = {{ 2 ** (bits // 2) }}.0;
    keys[i] = hilbert(vec2u(clamp((offset + 2.0) * (side / 4.0), vec2f(), vec2f(side - 1.0))));
    order[i] = i;
}
