// Adds up each node's forces, compares them with the last iteration's, and sums per workgroup
// what the speed control needs.
# from "include/workgroup.wgsl" import workgroup_sum
# include "include/run_state.wgsl"
# include "include/forces.wgsl"

const WORKGROUP = 256u;
// Squares of forces up to this stay finite.
const FORCE_LIMIT = 1e18;

struct Params {
    n: u32,
    layers: u32,
    scaling_ratio: f32,
    gravity: f32,
    strong_gravity: u32,
    dissuade_hubs: u32,
    stop_when_settled: u32,
}

var<uniform> p: Params;
var<storage, read> state: RunState;
// Per node: force, mass times swing (-1 if pinned), and the length of the last step.
var<storage, read_write> motion: array<vec4f>;
var<storage, read_write> sums: array<mat2x4f>;

{{ workgroup_sum("total", "mat2x4f") }}

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    if (p.stop_when_settled != 0u && state.calm >= CALM_ITERATIONS) {
        return;
    }
    let node = thread_index(at);
    var activity = vec4f();
    var shape = vec4f();
    if (node < p.n) {
        if (traits[node].pinned == 0u) {
            let forces = forces_on(node);
            // Heavy edges are stiff springs. Unless their nodes take shorter steps, they swing
            // so much that the speed control all but stops every other node.
            let force = clamp(
                (forces.repulsion + forces.attraction + forces.gravity) / max(forces.mean_weight, 1.0),
                vec2f(-FORCE_LIMIT),
                vec2f(FORCE_LIMIT),
            );
            let last = motion[node];
            let swing = traits[node].mass * length(force - last.xy);
            let traction = traits[node].mass * length(force + last.xy) / 2.0;
            motion[node] = vec4f(force, swing, 0.0);
            activity = vec4f(swing, traction, last.w, 1.0);
        } else {
            motion[node] = vec4f(0.0, 0.0, -1.0, 0.0);
        }
        let offset = positions[node] - state.centre;
        let reach = length(offset);
        shape = vec4f(
            offset * (state.core_radius / max(reach, state.core_radius)),
            log(reach + 0.01 * state.core_radius),
            reach * reach,
        );
    }
    let sum = total(at.lane, mat2x4f(activity, shape));
    if (at.lane == 0u && node < p.n) {
        sums[group_index(at)] = sum;
    }
}
