// The repulsion field from the pyramid. A workgroup takes the nodes of one small cell, its group,
// and descends the pyramid once for all of them, each lane testing one cell per round:
//
//   far     it joins a power series of the field about the group's centre;
//   near    a leaf too close for that: its nodes are summed one by one;
//   fine    too close, but far smaller than the group: each node descends it alone, so that a
//           sparse group beside a dense core does not open all of that core;
//   open    otherwise its children are tested next.
//
// Lists are filled in lane order, so every sum has a fixed order.
# include "include/pairs.wgsl"
# include "include/cells.wgsl"
# include "include/run_state.wgsl"

const WORKGROUP = 32u;
const LIST = 128u;
// The largest ratio of a circle's radius to the distance from its centre to the other circle.
const SOURCE_RATIO = {{ source_ratio }};
const GROUP_RATIO = {{ group_ratio }};
const FINE_RATIO = {{ fine_ratio }};

const OPEN = 0u;
const NEAR = 1u;
const FINE = 2u;
const DONE = 3u;

struct Params { n: u32, first_leaf: u32, first_top: u32, tops: u32 }

var<uniform> p: Params;
var<storage, read> cells: array<Cell>;
var<storage, read> bodies: array<vec4f>;
var<storage, read> order: array<u32>;
var<storage, read_write> field: array<vec2f>;
var<storage, read_write> state: RunState;

// A round takes 8 cells off the stack and adds at most 32, and there are at most 12 levels.
var<workgroup> stack: array<u32, 352>;
var<workgroup> near: array<u32, LIST>;
var<workgroup> fine: array<u32, LIST>;
var<workgroup> votes: array<atomic<u32>, 4>;
var<workgroup> tile: array<vec4f, {{ [64, 16 * terms] | max }}>;

// 1 / z, softened.
fn inverse(z: vec2f) -> vec2f {
    return vec2f(z.x, -z.y) / (dot(z, z) + SOFTENING);
}

// The second and third terms of a cell's series at the point whose inverse offset is `u`.
fn scaled_moments(cell: Cell, u: vec2f) -> vec4f {
    let ratio = cell.disc.w * u;
    let square = times(ratio, ratio);
    return vec4f(times(cell.moments.xy, square), times(cell.moments.zw, times(square, ratio)));
}

fn near_field(lane: u32, position: vec2f, count: u32) -> vec2f {
    var sum = vec2f();
    for (var first = 0u; first < count * LEAF; first += 64u) {
        # for half in (0, 32)
        {
            let slot = first + {{ half }}u + lane;
            var body = vec4f();
            if (slot < count * LEAF) {
                body = bodies[(near[slot / LEAF] - p.first_leaf) * LEAF + slot % LEAF];
            }
            tile[{{ half }}u + lane] = body;
        }
        # endfor
        workgroupBarrier();
        # for k in range(32)
        sum += push(position, tile[{{ k }}].xyz);
        # endfor
        if (first + 32u < count * LEAF) {
            # for k in range(32, 64)
            sum += push(position, tile[{{ k }}].xyz);
            # endfor
        }
        workgroupBarrier();
    }
    return sum;
}

// A stackless depth-first walk of each listed cell. One flat loop lets lanes advance separately.
fn fine_field(position: vec2f, count: u32) -> vec2f {
    var sum = vec2f();
    var listed = 0u;
    var index = 0u;
    var depth = 0u;
    while (listed < count || depth > 0u) {
        if (depth == 0u) {
            index = fine[listed];
            listed++;
        }
        let cell = cells[index];
        let offset = position - cell.disc.xy;
        if (cell.disc.w <= SOURCE_RATIO * length(offset)) {
            let u = inverse(offset);
            let higher = scaled_moments(cell, u);
            sum += times(u, vec2f(cell.disc.z, 0.0) + higher.xy + higher.zw) * vec2f(1.0, -1.0);
        } else if (index < p.first_leaf) {
            index *= 4u;
            depth++;
            continue;
        } else {
            # for k in range(leaf)
            sum += push(position, bodies[(index - p.first_leaf) * LEAF + {{ k }}u].xyz);
            # endfor
        }
        index++;
        let up = min(firstTrailingBit(index) / 2u, depth);
        index >>= 2u * up;
        depth -= up;
    }
    return sum;
}

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    if (group_index(at) * WORKGROUP >= p.n) {
        return;
    }
    let group = cells[p.first_leaf / 4u + group_index(at)].disc;
    let slot = min(thread_index(at), p.n - 1u);
    let position = bodies[slot].xy;
    let bit = 1u << at.lane;
    # for l in range(terms)
    var term{{ l }} = vec2f();
    # endfor
    var sum = vec2f();

    stack[at.lane] = p.first_top + at.lane;
    if (at.lane < DONE) {
        atomicStore(&votes[at.lane], 0u);
    }
    workgroupBarrier();
    var height = p.tops;
    var listed = vec2u();
    while (height > 0u) {
        let taken = min(height, WORKGROUP / 4u);
        height -= taken;
        var kind = DONE;
        var index = 0u;
        if (at.lane / 4u < taken) {
            index = 4u * stack[height + at.lane / 4u] + at.lane % 4u;
            let cell = cells[index];
            let offset = group.xy - cell.disc.xy;
            let needed = max(
                cell.disc.w * (1.0 / SOURCE_RATIO) + group.w,
                group.w * (1.0 / GROUP_RATIO) + cell.disc.w,
            );
            if (needed * needed <= dot(offset, offset)) {
                let u = inverse(offset);
                let higher = scaled_moments(cell, u);
                let ratio = -group.w * u;
                var power = u;
                # for l in range(terms)
                term{{ l }} += times(
                    power,
                    vec2f(cell.disc.z, 0.0) + {{ comb(l + 2, 2) }}.0 * higher.xy + {{ comb(l + 3, 3) }}.0 * higher.zw,
                );
                power = times(power, ratio);
                # endfor
            } else if (cell.disc.z > 0.0) {
                kind = select(OPEN, FINE, cell.disc.w < FINE_RATIO * group.w);
                kind = select(kind, NEAR, index >= p.first_leaf);
                atomicXor(&votes[kind], bit);
            }
        }
        workgroupBarrier();
        let lanes = vec3u(atomicLoad(&votes[OPEN]), atomicLoad(&votes[NEAR]), atomicLoad(&votes[FINE]));
        let place = vec3u(height, listed) + countOneBits(lanes & vec3u(bit - 1u));
        if (kind == OPEN) {
            stack[place.x] = index;
        } else if (kind == NEAR) {
            near[place.y] = index;
        } else if (kind == FINE) {
            fine[place.z] = index;
        }
        height += countOneBits(lanes.x);
        listed += countOneBits(lanes.yz);
        workgroupBarrier();
        if (kind != DONE) {
            atomicXor(&votes[kind], bit);
        }
        if (height == 0u || max(listed.x, listed.y) > LIST - WORKGROUP) {
            sum += fine_field(position, listed.y) + near_field(at.lane, position, listed.x);
            listed = vec2u();
        }
    }

    // Each lane holds a part of the series; the first few add up two terms each.
    # for l in range(0, terms, 2)
    tile[at.lane * {{ terms // 2 }}u + {{ l // 2 }}u] = vec4f(term{{ l }}, term{{ l + 1 }});
    # endfor
    workgroupBarrier();
    # for step in (8, 4)
    {
        # set width = terms // 2 * (32 // 8 if step == 8 else 1)
        if (at.lane < {{ width }}u) {
            var total = tile[at.lane];
            # for k in range(1, step)
            total += tile[at.lane + {{ k * width }}u];
            # endfor
            tile[at.lane] = total;
        }
        workgroupBarrier();
    }
    # endfor
    let local = (position - group.xy) / max(group.w, 1e-20);
    var series = vec2f();
    # for l in range(terms // 2 - 1, -1, -1)
    series = times(times(series, local) + tile[{{ l }}].zw, local) + tile[{{ l }}].xy;
    # endfor

    if (thread_index(at) < p.n) {
        field[order[slot]] = sum + series * vec2f(1.0, -1.0);
    }
    if (loops_were_cut(p.n)) {
        state.overrun = 1u;
    }
}
