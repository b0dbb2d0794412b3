// Moves each free node along its force, the more slowly the more it swings.
# include "include/run_state.wgsl"
# include "include/random.wgsl"

const WORKGROUP = 256u;

struct Params { n: u32, natural_radius: f32 }

var<uniform> p: Params;
var<storage, read> state: RunState;
var<storage, read_write> motion: array<vec4f>;
var<storage, read_write> positions: array<vec2f>;

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    let node = thread_index(at);
    if (node >= p.n || state.moving == 0u) {
        return;
    }
    let own = motion[node];
    if (own.z < 0.0) {
        return;
    }
    let pace = state.speed / (1.0 + sqrt(state.speed) * sqrt(own.z));
    // Nodes that nearly coincide push each other without bound.
    let step = own.xy * min(pace, max(p.natural_radius, state.radius) / max(length(own.xy), 1e-15));
    var position = positions[node] + (step + state.glide);
    // Nodes that coincide, or all lie on one line, would stay so without this.
    if (state.iterations == state.nudge_at) {
        let size = 1e-2 * p.natural_radius + 1e-5 * length(position);
        position += size * random_offset(node, state.iterations);
    }
    positions[node] = position;
    motion[node].w = length(step);
}
