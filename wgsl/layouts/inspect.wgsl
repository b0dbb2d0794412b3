// Writes one of the three forces on each node, for `Simulation.forces`.
# set own_params = "kind: u32,"
# include "include/forces.wgsl"

const WORKGROUP = 256u;

var<storage, read_write> result: array<Vec>;

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    let node = thread_index(at);
    if (node < p.n) {
        let forces = forces_on(node, 0.0);
        var kinds = array(forces.repulsion, forces.attraction, forces.gravity);
        result[node] = kinds[p.kind];
    }
}
