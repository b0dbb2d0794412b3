// Adds up each node's forces, compares them with the last iteration's, and sums per workgroup
// what the speed control needs.
# from "include/workgroup.wgsl" import workgroup_sum
# include "include/run_state.wgsl"
# set own_params = "tether_strength: f32, swing_scale: f32, stop_when_settled: u32,"
# include "include/forces.wgsl"

const WORKGROUP = 256u;
// Squares of forces up to this stay finite.
const FORCE_LIMIT = 1e18;
// Satellites are free within this many RMS radii of the large components' centre.
const TETHER_LENGTH = 2.0;

var<storage, read> state: RunState;
// Per node: force, mass times swing (-1 if pinned), and the length of the last step.
var<storage, read_write> motion: array<vec4f>;
// Three columns: swing, traction, step and count of the free nodes; the large components' shape;
// the one-sided forces, their torque, and the large components' moment of inertia.
var<storage, read_write> sums: array<mat3x4f>;

{{ workgroup_sum("total", "mat3x4f") }}

// The pull on a unit mass of a satellite. The whole graph's repulsion would drive it to hundreds of
// radii; past the tether's length this grows to twice that repulsion, and so turns it back.
fn tether(offset: vec2f) -> vec2f {
    let free = TETHER_LENGTH * state.radius;
    let reach = length(offset);
    if (reach <= free || free == 0.0) {
        return vec2f();
    }
    return -p.tether_strength * min(4.0 * (reach / free - 1.0), 2.0) / reach * (offset / reach);
}

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    if (p.stop_when_settled != 0u && state.calm >= CALM_ITERATIONS) {
        return;
    }
    let node = thread_index(at);
    var activity = vec4f();
    var shape = vec4f();
    // Tethers, and attraction divided by mass, have no equal and opposite force. Their net is
    // cancelled in the next iteration, or the picture would drift and spin for ever.
    var one_sided = vec4f();
    if (node < p.n) {
        let own = traits[node];
        let forces = forces_on(node);
        let offset = positions[node] - state.centre;
        let across = vec2f(-offset.y, offset.x);
        var held = own.mass * (state.recoil + state.twist * across);
        if ((own.flags & SATELLITE) != 0u) {
            held = own.mass * tether(offset);
            one_sided = vec4f(held, 0.0, 0.0);
        } else {
            let reach = length(offset);
            shape = vec4f(
                offset * (state.core_radius / max(reach, state.core_radius)),
                log(reach + 0.01 * state.core_radius),
                reach * reach,
            );
            let pulled = f32(p.dissuade_hubs) * forces.attraction;
            one_sided = vec4f(pulled, dot(pulled, across), own.mass * reach * reach);
        }
        if ((own.flags & PINNED) == 0u) {
            let net = forces.repulsion + forces.attraction + forces.gravity + held;
            // Heavy edges are stiff springs. Unless their nodes take shorter steps, they swing
            // so much that the speed control all but stops every other node.
            let eased = net / max(forces.mean_weight, 1.0);
            let force = clamp(eased, vec2f(-FORCE_LIMIT), vec2f(FORCE_LIMIT));
            let last = motion[node];
            let inertia = own.mass * p.swing_scale;
            let swing = inertia * length(force - last.xy);
            motion[node] = vec4f(force, swing, 0.0);
            activity = vec4f(swing, inertia * length(force + last.xy) / 2.0, last.w, 1.0);
        } else {
            motion[node] = vec4f(0.0, 0.0, -1.0, 0.0);
        }
    }
    let sum = total(at.lane, mat3x4f(activity, shape, one_sided));
    if (at.lane == 0u && node < p.n) {
        sums[group_index(at)] = sum;
    }
}
