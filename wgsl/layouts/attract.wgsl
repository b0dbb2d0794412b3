// Attraction as a gather over the CSR rows of one window; each sum also carries its stiffness.
//
// LANES threads share a short row. Long rows are cut into pieces, each summed by one of the first
// workgroups into a slot of its own after the nodes' slots.
# from "include/workgroup.wgsl" import workgroup_sum
# import "layouts/models/" ~ method ~ ".wgsl" as model with context
# include "include/piece.wgsl"
# include "include/space.wgsl"

const WORKGROUP = 256u;
const LANES = {{ lanes }}u;
const LONG_ROW = {{ long_row }}u;

struct Params {
    first_row: u32,
    rows: u32,
    n_pieces: u32,
    first_piece_slot: u32,
    influence: f32,
    weight_scale: f32,
    {{ model.pull_params }}
}

var<uniform> p: Params;
var<storage, read> offsets: array<u32>;
var<storage, read> neighbours: array<u32>;
var<storage, read> pieces: array<Piece>;
var<storage, read> positions: array<Vec>;
var<storage, read_write> pulls: array<vec4f>;
# if weighted
var<storage, read> weights: array<f32>;
# endif

{{ workgroup_sum("total", "vec4f") }}

fn unit_pull(d: Vec) -> vec4f {
    {{ model.pull() }}
}

fn pull(position: Vec, entry: u32) -> vec4f {
    let unit = unit_pull(positions[neighbours[entry]] - position);
    # if weighted and proportional
    return unit * (p.weight_scale * min(weights[entry], exp2(30.0)));
    # elif weighted
    let raised = exp2(min(p.influence * log2(max(weights[entry], 1e-37)), 30.0));
    return unit * select(0.0, p.weight_scale * raised, weights[entry] > 0.0);
    # else
    return unit;
    # endif
}

// Several entries a turn keep several gathers in flight.
fn pull_along(row: u32, start: u32, end: u32, stride: u32) -> vec4f {
    let position = positions[p.first_row + row];
    var sum = vec4f();
    for (var entry = start; entry < end; entry += {{ unroll }}u * stride) {
        sum += pull(position, entry);
        # for k in range(1, unroll)
        sum += f32(entry + {{ k }}u * stride < end) * pull(position, min(entry + {{ k }}u * stride, end - 1u));
        # endfor
    }
    return sum;
}

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    if (group_index(at) < p.n_pieces) {
        let piece = pieces[group_index(at)];
        let sum = total(at.lane, pull_along(piece.row, piece.start + at.lane, piece.end, WORKGROUP));
        if (at.lane == 0u) {
            pulls[p.first_piece_slot + group_index(at)] = sum;
        }
        return;
    }
    let row = (thread_index(at) - p.n_pieces * WORKGROUP) / LANES;
    var sum = vec4f();
    if (row < p.rows && offsets[row + 1u] - offsets[row] <= LONG_ROW) {
        sum = pull_along(row, offsets[row] + at.lane % LANES, offsets[row + 1u], LANES);
    }
    # if lanes > 1
    total_terms[at.lane] = sum;
    workgroupBarrier();
    # endif
    if (row < p.rows && at.lane % LANES == 0u) {
        # for k in range(1, lanes)
        sum += total_terms[at.lane + {{ k }}u];
        # endfor
        pulls[p.first_row + row] = sum;
    }
}
