// The pyramid of the grid tier. LEAF consecutive nodes of the Hilbert order make a leaf, and four
// cells a parent. The root is cell 1 and the children of cell i are 4i to 4i + 3.
//
// With positions as complex numbers, the repulsion field at z is the conjugate of the sum of
// m / (z - source). Outside a cell's circle that sum is a series in 1 / (z - centre), whose
// coefficients are the cell's moments. The first moment about the centre of mass is zero.

const LEAF = {{ leaf }}u;

struct Cell {
    // Centre of mass, mass (0 if the cell is empty), and the radius that holds its nodes.
    disc: vec4f,
    // The second and third moments, in units of the radius.
    moments: vec4f,
}

fn times(a: vec2f, b: vec2f) -> vec2f {
    return vec2f(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}
