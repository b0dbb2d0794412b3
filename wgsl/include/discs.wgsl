// Discs in a hashed grid of several levels. Lengths are in largest radii. A disc belongs to the
// level whose cells are just wide enough, so whatever as large touches it is in a cell nearby.
# include "include/space.wgsl"
# include "include/random.wgsl"

const WORKGROUP = 256u;
// Discs push each other until they are this many times the sum of their radii apart.
const CLEARANCE = 1.15;
// Pushes are summed as integers, in any order, in units of a disc's radius over this.
const FINENESS = 4096.0;

// Bit l of `levels` says whether level l has a disc. `slots` is a power of two.
struct Params { n: u32, slots: u32, levels: u32 }

var<uniform> p: Params;
// Negative for a disc that must stay where it is.
var<storage, read> radii: array<f32>;

// Level l holds the radii from 2^-l up to twice that.
fn level_of(radius: f32) -> u32 {
    return 127u - (bitcast<u32>(abs(radius)) >> 23u);
}

fn cell_at(position: Vec, level: u32) -> vec3i {
    let width = 2.0 * CLEARANCE * min(exp2(1.0 - f32(level)), 1.0);
    return vec3i(floor(in_3d(position) / width));
}

// Cells in a row get slots in a row, so that those near a disc never share one along it.
fn slot_of(cell: vec3i, level: u32) -> u32 {
    let row = hash(hash(bitcast<u32>(cell.y) * 16u + level) + bitcast<u32>(cell.z));
    return (row + bitcast<u32>(cell.x)) & (p.slots - 1u);
}
