// The pyramid of the grid tier. LEAF consecutive nodes of the Hilbert order make a leaf, and four
// cells a parent. The root is cell 1 and the children of cell i are 4i to 4i + 3.
//
// A cell has a centre of mass, a mass (0 if it is empty), a radius that holds its nodes, and
// moments about its centre in units of that radius. The series says which moments.

const LEAF = {{ leaf }}u;

# if dim == 2
alias Moments = vec4f;

struct Cell { head: vec4f, moments: vec4f }

fn make_cell(centre: Vec, mass: f32, radius: f32, moments: Moments) -> Cell {
    return Cell(vec4f(centre, mass, radius), moments);
}

fn radius_of(cell: Cell) -> f32 {
    return cell.head.w;
}

fn moments_of(cell: Cell) -> Moments {
    return cell.moments;
}
# else
alias Moments = mat2x3f;

struct Cell { head: vec4f, squares: vec3f, radius: f32, products: vec3f }

fn make_cell(centre: Vec, mass: f32, radius: f32, moments: Moments) -> Cell {
    return Cell(body(centre, mass), moments[0], radius, moments[1]);
}

fn radius_of(cell: Cell) -> f32 {
    return cell.radius;
}

fn moments_of(cell: Cell) -> Moments {
    return Moments(cell.squares, cell.products);
}
# endif
