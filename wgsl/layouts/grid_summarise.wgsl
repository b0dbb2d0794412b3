// Builds five levels of the pyramid from the bottom up: each workgroup takes 256 cells of the
// level that starts at `first_cell`, and merges them into one. From the nodes, it also copies
// those into Hilbert order.
# import "layouts/series/" ~ series_name ~ ".wgsl" as series with context
# include "include/space.wgsl"
# include "include/pairs.wgsl"
# include "include/cells.wgsl"
{{ series }}

const WORKGROUP = 256u;

struct Params { n: u32, first_cell: u32, count: u32 }

var<uniform> p: Params;
var<storage, read_write> cells: array<Cell>;
# if from_nodes
var<storage, read> order: array<u32>;
var<storage, read> positions: array<Vec>;
var<storage, read> masses: array<f32>;
var<storage, read_write> bodies: array<vec4f>;
# endif

var<workgroup> level: array<Cell, WORKGROUP>;

{# Merges the cells part0, part1, ...; the first is empty only if all are. #}
# macro merge(count)
    // Offsets from the first part keep coincident nodes exactly coincident with their centre.
    var weighted = Vec();
    var mass = 0.0;
    # for k in range(count)
    weighted += mass_of(part{{ k }}.head) * (point(part{{ k }}.head) - point(part0.head));
    mass += mass_of(part{{ k }}.head);
    # endfor
    let centre = point(part0.head) + weighted / max(mass, 1e-30);
    var radius = 0.0;
    # for k in range(count)
    let reach{{ k }} = distance(point(part{{ k }}.head), centre) + radius_of(part{{ k }});
    radius = max(radius, select(0.0, reach{{ k }}, mass_of(part{{ k }}.head) > 0.0));
    # endfor
    var moments = Moments();
    # for k in range(count)
    moments += moments_about(part{{ k }}, centre, radius);
    # endfor
    return make_cell(centre, mass, radius, moments);
# endmacro

fn moments_about(part: Cell, centre: Vec, radius: f32) -> Moments {
    let unit = select(0.0, 1.0 / max(radius, 1e-20), mass_of(part.head) > 0.0);
    return shifted_moments(part, (point(part.head) - centre) * unit, radius_of(part) * unit);
}

fn parent_of(first: u32) -> Cell {
    # for k in range(4)
    let part{{ k }} = level[first + {{ k }}u];
    # endfor
    {{ merge(4) }}
}

# if from_nodes
fn lowest_cell(index: u32) -> Cell {
    # for k in range(leaf)
    let node{{ k }} = order[min(index * LEAF + {{ k }}u, p.n - 1u)];
    let mass{{ k }} = select(0.0, masses[node{{ k }}], index * LEAF + {{ k }}u < p.n);
    let part{{ k }} = make_cell(positions[node{{ k }}], mass{{ k }}, 0.0, Moments());
    # endfor
    # for k in range(leaf)
    bodies[index * LEAF + {{ k }}u] = part{{ k }}.head;
    # endfor
    {{ merge(leaf) }}
}
# else
fn lowest_cell(index: u32) -> Cell {
    return cells[p.first_cell + index];
}
# endif

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    var cell = Cell();
    if (thread_index(at) < p.count) {
        cell = lowest_cell(thread_index(at));
        cells[p.first_cell + thread_index(at)] = cell;
    }
    # for up in range(1, 5)
    level[at.lane] = cell;
    workgroupBarrier();
    if (at.lane < {{ 256 // 4 ** up }}u) {
        cell = parent_of(4u * at.lane);
        let first_cell = p.first_cell >> {{ 2 * up }}u;
        if (mass_of(cell.head) > 0.0 && first_cell > 0u) {
            cells[first_cell + group_index(at) * {{ 256 // 4 ** up }}u + at.lane] = cell;
        }
    }
    workgroupBarrier();
    # endfor
}
