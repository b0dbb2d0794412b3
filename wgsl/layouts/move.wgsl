// Moves each free node by the model's step.
# import "layouts/models/" ~ method ~ ".wgsl" as model
# include "include/space.wgsl"
# include "include/motion.wgsl"
# include "include/run_state.wgsl"
# include "include/random.wgsl"
# include "include/traits.wgsl"

const WORKGROUP = 256u;

struct Params { n: u32, natural_radius: f32, {{ model.step_params }} }

var<uniform> p: Params;
var<storage, read> state: RunState;
var<storage, read_write> motion: array<Motion>;
var<storage, read_write> positions: array<Vec>;
# if packed
var<storage, read> traits: array<Traits>;
# endif
# if has_velocities
var<storage, read_write> velocities: array<Vec>;
# endif

// `direction` times `pace`, but no longer than `longest`.
fn capped(direction: Vec, pace: f32, longest: f32) -> Vec {
    return direction * min(pace, longest / max(length(direction), 1e-15));
}

fn step_of(node: u32, own: Motion) -> Vec {
    {{ model.step() }}
}

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    let node = thread_index(at);
    if (node >= p.n || state.moving == 0u) {
        return;
    }
    let own = motion[node];
    if (own.brake < 0.0) {
        return;
    }
    let step = step_of(node, own);
    let glides = {{ "(traits[node].flags & SATELLITE) == 0u" if packed else "true" }};
    var position = positions[node] + (step + f32(glides) * point(state.glide));
    // Nodes that coincide, or all lie on one line or plane, would stay so without this.
    if (state.iterations == state.nudge_at) {
        let size = 1e-2 * p.natural_radius + 1e-5 * length(position);
        position += size * point(random_offset(node, state.iterations));
    }
    positions[node] = position;
    motion[node].step = length(step);
}
