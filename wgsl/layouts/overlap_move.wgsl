// Moves each disc by its pushes, unless none overlaps. Momentum carries the pressure of a crowded
// core to its rim in far fewer sweeps than the pushes alone would.
# include "include/discs.wgsl"

var<storage, read> tally: array<u32>;
var<storage, read_write> pushes: array<vec4i>;
var<storage, read_write> velocities: array<Vec>;
var<storage, read_write> positions: array<Vec>;

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    let node = thread_index(at);
    if (node >= p.n || tally[1] == 0u || radii[node] < 0.0) {
        return;
    }
    let sum = vec4f(pushes[node]);
    pushes[node] = vec4i();
    let push = point(sum) * (radii[node] / FINENESS) / sqrt(max(sum.w, 1.0));
    // A disc that is clear of the others soon stops.
    let velocity = velocities[node] * select(0.5, 0.97, sum.w > 0.0) + 0.6 * push;
    velocities[node] = velocity;
    positions[node] += velocity;
}
