// Adds up each node's forces, compares them with the last iteration's, and sums per workgroup
// what `control` needs.
# from "include/workgroup.wgsl" import workgroup_sum
# import "layouts/models/" ~ method ~ ".wgsl" as model
# set own_params = "calm_radius: f32, stop_when_settled: u32," ~ model.weigh_params
# include "include/forces.wgsl"
# include "include/motion.wgsl"
# include "include/run_state.wgsl"

const WORKGROUP = 256u;

var<storage, read> state: RunState;
var<storage, read_write> motion: array<Motion>;
// Columns: the model's two terms, the step and the squared distance from the centre; the offset
// from the centre and the logarithm of the distance. With one-sided forces, also their net and the
// moment of inertia; and their torque.
# set sum_type = "mat4x4f" if one_sided else "mat2x4f"
var<storage, read_write> sums: array<{{ sum_type }}>;

{{ workgroup_sum("total", sum_type) }}

// Squares of such a force stay finite.
fn bounded(force: Vec) -> Vec {
    return clamp(force, Vec(-1e18), Vec(1e18));
}

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    if (p.stop_when_settled != 0u && state.calm >= CALM_ITERATIONS) {
        return;
    }
    let node = thread_index(at);
    var sum = {{ sum_type }}();
    if (node < p.n) {
        let own = traits[node];
        let is_main = (own.flags & SATELLITE) == 0u;
        // Many a small component has a node right at its origin, which gravity would shake.
        let forces = forces_on(node, select(p.calm_radius, 0.0, is_main && p.n > 1u));
        var net = forces.repulsion + forces.attraction + forces.gravity;
        if (is_main) {
            let offset = in_3d(positions[node] - point(state.centre));
            let reach = length(offset);
            sum[0].w = reach * reach;
            sum[1] = vec4f(
                offset * (state.core_radius / max(reach, state.core_radius)),
                log(reach + 0.01 * state.core_radius),
            );
            # if one_sided
            // Attraction divided by mass has no equal and opposite force. Its net is cancelled in
            // the next iteration, or the picture would drift and spin for ever.
            let held = own.mass * (state.recoil.xyz + cross(state.twist.xyz, offset));
            let left = in_3d(forces.attraction) + held;
            net += point(vec4f(held, 0.0));
            sum[2] = vec4f(left, own.mass * reach * reach);
            sum[3] = vec4f(cross(offset, left), 0.0);
            # endif
        }
        if ((own.flags & (PINNED | LONE)) == 0u) {
            let last = motion[node].force;
            {{ model.weigh() }}
            sum[0] = vec4f(terms, motion[node].step, sum[0].w);
            motion[node] = Motion(force, brake, 0.0);
        } else {
            motion[node] = Motion(Vec(), -1.0, 0.0);
        }
    }
    sum = total(at.lane, sum);
    if (at.lane == 0u && node < p.n) {
        sums[group_index(at)] = sum;
    }
}
