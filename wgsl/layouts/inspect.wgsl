// Writes one of the three forces on each node, for `Simulation.forces`.
# include "include/forces.wgsl"

const WORKGROUP = 256u;

struct Params {
    n: u32,
    layers: u32,
    scaling_ratio: f32,
    gravity: f32,
    strong_gravity: u32,
    dissuade_hubs: u32,
    kind: u32,
}

var<uniform> p: Params;
var<storage, read_write> result: array<vec2f>;

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    let node = thread_index(at);
    if (node < p.n) {
        let forces = forces_on(node);
        var kinds = array(forces.repulsion, forces.attraction, forces.gravity);
        result[node] = kinds[p.kind];
    }
}
