// One workgroup: sets the global speed from swing and traction (Jacomy et al. 2014, with the
// constants of Gephi), follows the layout's centre and size, and decides whether it has settled.
# from "include/workgroup.wgsl" import workgroup_sum
# include "include/run_state.wgsl"

const WORKGROUP = 256u;
const MIN_EFFICIENCY = 0.05;

struct Params {
    n: u32,
    n_sums: u32,
    large_count: f32,
    large_mass: f32,
    gravity: f32,
    jitter_tolerance: f32,
    calm_movement: f32,
    natural_radius: f32,
    stop_when_settled: u32,
}

var<uniform> p: Params;
var<storage, read> sums: array<mat3x4f>;
var<storage, read_write> state: RunState;

{{ workgroup_sum("total", "mat3x4f") }}

fn adapt_speed(swing: f32, traction: f32) {
    let n = f32(p.n);
    let suited = 0.05 * sqrt(n);
    var tolerance = p.jitter_tolerance * max(sqrt(suited), min(10.0, suited * (traction / n / n)));
    var efficiency = state.efficiency;
    if (swing > 2.0 * traction) {
        efficiency *= select(1.0, 0.5, efficiency > MIN_EFFICIENCY);
        tolerance = max(tolerance, p.jitter_tolerance);
    }
    let wanted = tolerance * efficiency * (traction / swing);
    if (swing > tolerance * traction) {
        efficiency *= select(1.0, 0.7, efficiency > MIN_EFFICIENCY);
    } else if (state.speed < 1000.0) {
        efficiency *= 1.3;
    }
    state.efficiency = min(efficiency, 1e6);
    state.speed = clamp(min(wanted, 1.5 * state.speed), 1e-9, 1e9);
}

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    var own = mat3x4f();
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
    let activity = sum[0];
    let shape = sum[1] / p.large_count;
    adapt_speed(max(activity.x, 1e-15), max(activity.y, 1e-15));
    state.recoil = -sum[2].xy / p.large_mass;
    state.twist = -sum[2].z / max(sum[2].w, 1e-15);
    state.centre += shape.xy;
    state.core_radius = max(3.0 * exp(shape.z), 1e-6);
    state.radius = sqrt(shape.w);
    // The core radius is the smaller only if far outliers have inflated the other.
    let size = max(min(state.radius, state.core_radius), 0.1 * p.natural_radius);
    // Gravity takes thousands of iterations to slide a distant picture home, so unless a node is
    // pinned, the picture glides most of the way as a whole.
    let excess = max(1.0 - 3.0 * size / max(length(state.centre), size), 0.0);
    state.glide = -0.1 * excess * state.centre * f32(p.gravity > 0.0 && activity.w == f32(p.n));
    state.centre += state.glide;
    state.movement = (activity.z / max(activity.w, 1.0) + length(state.glide)) / size;
    // On a mesh, steps that are tiny beside the radius can still be long beside the edges.
    let strictness = max(1.0, f32(state.tangled) * size / (8.0 * p.natural_radius));
    let is_calm = state.movement * strictness < p.calm_movement;
    state.calm = select(0u, state.calm + 1u, is_calm && state.iterations >= state.restless);
    state.iterations++;
}
