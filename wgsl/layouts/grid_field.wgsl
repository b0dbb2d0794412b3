// The repulsion field from the pyramid. A workgroup takes the nodes of one small cell, its group,
// and descends the pyramid once for all of them, each lane testing one cell per round:
//
//   far     it joins a power series of the field about the group's centre;
//   near    a leaf too close for that: its nodes are summed one by one;
//   fine    too close, but far smaller than the group: each node descends it alone, so that a
//           sparse group beside a dense core does not open all of that core;
//   open    otherwise its children are tested next.
//
// With fewer than 32 lanes, each has several nodes. Lists are filled in lane order, so every sum
// has a fixed order.
# include "include/pairs.wgsl"
# include "include/cells.wgsl"
# include "include/run_state.wgsl"

const WORKGROUP = {{ lanes }}u;
const GROUP = 4u * LEAF;
# set own = 4 * leaf // lanes
const LIST = 128u;
const FINE_RATIO = {{ fine_ratio }};

const OPEN = 0u;
const NEAR = 1u;
const FINE = 2u;
const DONE = 3u;

struct Params {
    n: u32,
    first_leaf: u32,
    first_top: u32,
    tops: u32,
    // The largest ratio of a circle's radius to the distance from its centre to the other circle.
    opening: f32,
}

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
var<workgroup> tile: array<vec4f, {{ [64, lanes * terms // 2] | max }}>;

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

# macro push_from_tile(first, end)
# for k in range(first, end)
let source{{ k }} = tile[{{ k }}].xyz;
# for t in range(own)
sum{{ t }} += push(position{{ t }}, source{{ k }});
# endfor
# endfor
# endmacro

fn load_tile(lane: u32, first: u32, end: u32) {
    # for k in range(0, 64, lanes)
    {
        let slot = first + {{ k }}u + lane;
        var body = vec4f();
        if (slot < end) {
            body = bodies[(near[slot / LEAF] - p.first_leaf) * LEAF + slot % LEAF];
        }
        tile[{{ k }}u + lane] = body;
    }
    # endfor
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
        if (cell.disc.w <= p.opening * length(offset)) {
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

// The group's series, which must be at the start of `tile`, at an offset in group radii.
fn far_field(offset: vec2f) -> vec2f {
    var sum = vec2f();
    # for l in range(terms // 2 - 1, -1, -1)
    sum = times(times(sum, offset) + tile[{{ l }}].zw, offset) + tile[{{ l }}].xy;
    # endfor
    return sum * vec2f(1.0, -1.0);
}

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    if (group_index(at) * GROUP >= p.n) {
        return;
    }
    let group = cells[p.first_leaf / 4u + group_index(at)].disc;
    # for t in range(own)
    let slot{{ t }} = group_index(at) * GROUP + {{ t * lanes }}u + at.lane;
    let position{{ t }} = bodies[min(slot{{ t }}, p.n - 1u)].xy;
    var sum{{ t }} = vec2f();
    # endfor
    let bit = 1u << at.lane;
    // Coincident nodes exert no force on each other, so that the far cells' errors stand out.
    let opening = select(p.opening, 0.25, group.w == 0.0);
    # for l in range(terms)
    var term{{ l }} = vec2f();
    # endfor

    # for t in range(own)
    stack[{{ t * lanes }}u + at.lane] = p.first_top + {{ t * lanes }}u + at.lane;
    # endfor
    if (at.lane < DONE) {
        atomicStore(&votes[at.lane], 0u);
    }
    workgroupBarrier();
    var height = p.tops;
    // Mesa's software adapter runs the body of a branch or loop even when no lane takes it. So the
    // loops test at their end, and the lists are emptied outside the inner one.
    loop {
        var listed = vec2u();
        loop {
            let taken = min(height, WORKGROUP / 4u);
            height -= taken;
            var kind = DONE;
            var index = 0u;
            if (at.lane / 4u < taken) {
                index = 4u * stack[height + at.lane / 4u] + at.lane % 4u;
                let cell = cells[index];
                let offset = group.xy - cell.disc.xy;
                let needed = max(cell.disc.w, group.w) / opening + min(cell.disc.w, group.w);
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
                break;
            }
        }
        # for t in range(own)
        sum{{ t }} += fine_field(position{{ t }}, listed.y);
        # endfor
        var first = 0u;
        loop {
            load_tile(at.lane, first, listed.x * LEAF);
            workgroupBarrier();
            {{ push_from_tile(0, 32) }}
            if (first + 32u < listed.x * LEAF) {
                {{ push_from_tile(32, 64) }}
            }
            workgroupBarrier();
            first += 64u;
            if (first >= listed.x * LEAF) {
                break;
            }
        }
        if (height == 0u) {
            break;
        }
    }

    // Each lane holds a part of the series; the first few add up two terms each.
    # for l in range(0, terms, 2)
    tile[at.lane * {{ terms // 2 }}u + {{ l // 2 }}u] = vec4f(term{{ l }}, term{{ l + 1 }});
    # endfor
    workgroupBarrier();
    # for step, left in ((lanes // 4, 4), (4, 1))
    {
        # set width = terms // 2 * left
        for (var i = at.lane; i < {{ width }}u; i += WORKGROUP) {
            var total = tile[i];
            # for k in range(1, step)
            total += tile[i + {{ k * width }}u];
            # endfor
            tile[i] = total;
        }
        workgroupBarrier();
    }
    # endfor
    # for t in range(own)
    if (slot{{ t }} < p.n) {
        field[order[slot{{ t }}]] = sum{{ t }} + far_field((position{{ t }} - group.xy) / max(group.w, 1e-20));
    }
    # endfor
    if (loops_were_cut(p.n)) {
        state.overrun = 1u;
    }
}
