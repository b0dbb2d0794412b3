// Builds five levels of the pyramid from the bottom up: each workgroup takes 256 cells of the
// level that starts at `first_cell`, and merges them into one. From the nodes, it also copies
// those into Hilbert order.
# include "include/cells.wgsl"

const WORKGROUP = 256u;

struct Params { n: u32, first_cell: u32, count: u32 }

var<uniform> p: Params;
var<storage, read_write> cells: array<Cell>;
# if from_nodes
var<storage, read> order: array<u32>;
var<storage, read> positions: array<vec2f>;
var<storage, read> masses: array<f32>;
var<storage, read_write> bodies: array<vec4f>;
# endif

var<workgroup> level: array<Cell, WORKGROUP>;

{# Merges the cells part0, part1, ...; the first is empty only if all are. #}
# macro merge(count)
    // Offsets from the first part keep coincident nodes exactly coincident with their centre.
    var weighted = vec3f();
    # for k in range(count)
    weighted += part{{ k }}.disc.z * vec3f(part{{ k }}.disc.xy - part0.disc.xy, 1.0);
    # endfor
    let centre = part0.disc.xy + weighted.xy / max(weighted.z, 1e-30);
    var radius = 0.0;
    # for k in range(count)
    let reach{{ k }} = distance(part{{ k }}.disc.xy, centre) + part{{ k }}.disc.w;
    radius = max(radius, select(0.0, reach{{ k }}, part{{ k }}.disc.z > 0.0));
    # endfor
    var moments = vec4f();
    # for k in range(count)
    moments += moments_about(part{{ k }}, centre, radius);
    # endfor
    return Cell(vec4f(centre, weighted.z, radius), moments);
# endmacro

fn moments_about(part: Cell, centre: vec2f, radius: f32) -> vec4f {
    let unit = select(0.0, 1.0 / max(radius, 1e-20), part.disc.z > 0.0);
    let shift = (part.disc.xy - centre) * unit;
    let ratio = part.disc.w * unit;
    let own = part.moments.xy * ratio * ratio;
    let moved = part.disc.z * times(shift, shift);
    let third = part.moments.zw * ratio * ratio * ratio + times(shift, moved + 3.0 * own);
    return vec4f(own + moved, third);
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
    let part{{ k }} = Cell(vec4f(positions[node{{ k }}], mass{{ k }}, 0.0), vec4f());
    # endfor
    # for k in range(leaf)
    bodies[index * LEAF + {{ k }}u] = part{{ k }}.disc;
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
        if (cell.disc.z > 0.0 && first_cell > 0u) {
            cells[first_cell + group_index(at) * {{ 256 // 4 ** up }}u + at.lane] = cell;
        }
    }
    workgroupBarrier();
    # endfor
}
