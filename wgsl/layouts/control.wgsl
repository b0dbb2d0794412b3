// One workgroup: lets the model set its speed, follows the layout's centre and size, and decides
// whether it has settled.
# from "include/workgroup.wgsl" import workgroup_sum
# import "layouts/models/" ~ method ~ ".wgsl" as model
# include "include/run_state.wgsl"

const WORKGROUP = 256u;

struct Params {
    n: u32,
    n_sums: u32,
    main_count: f32,
    main_mass: f32,
    gravity: f32,
    calm_movement: f32,
    natural_radius: f32,
    stop_when_settled: u32,
    {{ model.adapt_params }}
}

# set sum_type = "mat4x4f" if one_sided else "mat2x4f"
var<uniform> p: Params;
var<storage, read> sums: array<{{ sum_type }}>;
var<storage, read_write> state: RunState;

{{ workgroup_sum("total", sum_type) }}

fn adapt(terms: vec2f) {
    {{ model.adapt() }}
}

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    var own = {{ sum_type }}();
    for (var i = at.lane; i < p.n_sums; i += WORKGROUP) {
        own += sums[i];
    }
    let sum = total(at.lane, own);
    if (at.lane != 0u) {
        return;
    }
    state.moving = u32(p.stop_when_settled == 0u || state.calm < CALM_ITERATIONS);
    if (state.moving == 0u) {
        return;
    }
    adapt(sum[0].xy);
    # if one_sided
    state.recoil -= vec4f(sum[2].xyz / p.main_mass, 0.0);
    state.twist -= sum[3] / max(sum[2].w, 1e-15);
    # endif
    let shape = sum[1] / p.main_count;
    state.centre += vec4f(shape.xyz, 0.0);
    state.core_radius = max(3.0 * exp(shape.w), 1e-6);
    state.radius = sqrt(sum[0].w / p.main_count);
    // The core radius is the smaller only if far outliers have inflated the other.
    let size = max(min(state.radius, state.core_radius), 0.1 * p.natural_radius);
    state.size = size;
    // Gravity takes thousands of iterations to slide a distant picture home, so unless a node is
    // pinned, the picture glides most of the way as a whole.
    let excess = max(1.0 - 3.0 * size / max(length(state.centre), size), 0.0);
    state.glide = -0.1 * excess * state.centre * f32(p.gravity > 0.0 && state.anchored == 0u);
    state.centre += state.glide;
    state.movement = (sum[0].z / f32(max(state.free, 1u)) + length(state.glide)) / size;
    // On a mesh, steps that are tiny beside the radius can still be long beside the edges.
    let strictness = max(1.0, f32(state.tangled) * size / (8.0 * p.natural_radius));
    let is_calm = state.movement * strictness < p.calm_movement;
    state.calm = select(0u, state.calm + 1u, is_calm && state.iterations >= state.restless);
    state.iterations++;
}
