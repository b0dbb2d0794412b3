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
//
// In software a load costs as much as dozens of pairs. So with one lane for each node of a leaf, a
// lane loads one near source and sums its push on the whole group, and the lanes add up at the end.
# import "layouts/series/" ~ series_name ~ ".wgsl" as series with context
# include "include/space.wgsl"
# include "include/pairs.wgsl"
# include "include/cells.wgsl"
{{ series }}
# include "include/run_state.wgsl"

const WORKGROUP = {{ lanes }}u;
const GROUP = 4u * LEAF;
# set own = 4 * leaf // lanes
# set by_source = lanes == leaf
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
var<storage, read_write> field: array<Vec>;
var<storage, read_write> state: RunState;

// The stack of open cells, and the lists of near and of fine ones. A round takes 8 cells off the
// stack and adds at most 32, and there are at most 12 levels.
const STARTS = vec3u(0u, 352u, 352u + LIST);
var<workgroup> lists: array<u32, STARTS.z + LIST>;
// For each kind, a bit that each lane flips when it has found a cell of that kind.
# set per_word = 32 // lanes
var<workgroup> votes: array<atomic<u32>, 4>;
var<workgroup> tile: array<vec4f, {{ [64, lanes * series.vectors] | max }}>;

# if by_source
var<workgroup> pushes: array<array<Vec, WORKGROUP>, GROUP>;
# else
# macro push_from_tile(first, end)
# for k in range(first, end)
let source{{ k }} = tile[{{ k }}];
# for t in range(own)
sum{{ t }} += push(position{{ t }}, source{{ k }});
# endfor
# endfor
# endmacro

fn load_tile(lane: u32, first: u32, end: u32) {
    # for k in range(0, 64, lanes)
    {
        let slot = first + {{ k }}u + lane;
        var source = vec4f();
        if (slot < end) {
            source = bodies[(lists[STARTS.y + slot / LEAF] - p.first_leaf) * LEAF + slot % LEAF];
        }
        tile[{{ k }}u + lane] = source;
    }
    # endfor
}
# endif

// A stackless depth-first walk of each listed cell. One flat loop lets lanes advance separately.
fn fine_field(position: Vec, count: u32) -> Vec {
    var sum = Vec();
    var listed = 0u;
    var index = 0u;
    var depth = 0u;
    while (listed < count || depth > 0u) {
        if (depth == 0u) {
            index = lists[STARTS.z + listed];
            listed++;
        }
        let cell = cells[index];
        let offset = position - point(cell.head);
        if (radius_of(cell) <= p.opening * length(offset)) {
            sum += cell_field(cell, offset);
        } else if (index < p.first_leaf) {
            index *= 4u;
            depth++;
            continue;
        } else {
            # for k in range(leaf)
            sum += push(position, bodies[(index - p.first_leaf) * LEAF + {{ k }}u]);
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
fn far_field(offset: Vec) -> Vec {
    {{ series.evaluate("tile") }}
}

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    if (group_index(at) * GROUP >= p.n) {
        return;
    }
    let group = cells[p.first_leaf / 4u + group_index(at)];
    let centre = point(group.head);
    let radius = radius_of(group);
    # for t in range(own)
    let slot{{ t }} = group_index(at) * GROUP + {{ t * lanes }}u + at.lane;
    let position{{ t }} = point(bodies[min(slot{{ t }}, p.n - 1u)]);
    var sum{{ t }} = Vec();
    # endfor
    # for k in range(4 * leaf) if by_source
    let member{{ k }} = point(bodies[min(group_index(at) * GROUP + {{ k }}u, p.n - 1u)]);
    var pushed{{ k }} = Vec();
    # endfor
    let bit = 1u << at.lane;
    # for v in range(series.vectors)
    var term{{ v }} = vec4f();
    # endfor

    # for t in range(own)
    lists[{{ t * lanes }}u + at.lane] = p.first_top + {{ t * lanes }}u + at.lane;
    # endfor
    if (at.lane < DONE) {
        atomicStore(&votes[at.lane], 0u);
    }
    workgroupBarrier();
    var height = p.tops;
    var voted = vec3u();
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
                index = 4u * lists[height + at.lane / 4u] + at.lane % 4u;
                let cell = cells[index];
                let offset = centre - point(cell.head);
                // Coincident nodes exert no force on each other, so far cells' errors stand out.
                var opening = select(p.opening, 0.25, radius == 0.0);
                # if series.is_short
                // A pile of nodes can outweigh all else, and the series errs most at the group's rim.
                opening *= select(1.0, 0.6, radius_of(cell) < 0.25 * radius);
                # endif
                let needed = max(radius_of(cell), radius) / opening + min(radius_of(cell), radius);
                if (needed * needed <= dot(offset, offset)) {
                    {{ series.add_cell("radius") }}
                } else if (mass_of(cell.head) > 0.0) {
                    kind = select(OPEN, FINE, radius_of(cell) < FINE_RATIO * radius);
                    kind = select(kind, NEAR, index >= p.first_leaf);
                    let shift = kind % {{ per_word }}u * WORKGROUP;
                    atomicXor(&votes[kind / {{ per_word }}u], bit << shift);
                }
            }
            workgroupBarrier();
            # if per_word == 1
            let now = vec3u(atomicLoad(&votes[OPEN]), atomicLoad(&votes[NEAR]), atomicLoad(&votes[FINE]));
            # else
            let now = vec3u(atomicLoad(&votes[0])) >> (vec3u(OPEN, NEAR, FINE) * WORKGROUP);
            # endif
            let lanes = (now ^ voted) & vec3u({{ 2 ** lanes - 1 }}u);
            voted = now;
            let place = STARTS + vec3u(height, listed) + countOneBits(lanes & vec3u(bit - 1u));
            if (kind != DONE) {
                lists[select(select(place.x, place.y, kind == NEAR), place.z, kind == FINE)] = index;
            }
            height += countOneBits(lanes.x);
            listed += countOneBits(lanes.yz);
            workgroupBarrier();
            if (height == 0u || max(listed.x, listed.y) > LIST - WORKGROUP) {
                break;
            }
        }
        # for t in range(own)
        sum{{ t }} += fine_field(position{{ t }}, listed.y);
        # endfor
        var first = 0u;
        # if by_source
        loop {
            var source = vec4f();
            if (first < listed.x) {
                source = bodies[(lists[STARTS.y + first] - p.first_leaf) * LEAF + at.lane];
            }
            # for k in range(4 * leaf)
            pushed{{ k }} += push(member{{ k }}, source);
            # endfor
            first++;
            if (first >= listed.x) {
                break;
            }
        }
        workgroupBarrier();
        # else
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
        # endif
        if (height == 0u) {
            break;
        }
    }
    # for k in range(4 * leaf) if by_source
    pushes[{{ k }}][at.lane] = pushed{{ k }};
    # endfor

    // Each lane holds a part of the series; the first few add up four numbers each.
    # for v in range(series.vectors)
    tile[at.lane * {{ series.vectors }}u + {{ v }}u] = term{{ v }};
    # endfor
    workgroupBarrier();
    # for step, left in ((lanes // 4, 4), (4, 1))
    {
        # set width = series.vectors * left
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
    # for k in range(lanes) if by_source
    sum{{ t }} += pushes[{{ t * lanes }}u + at.lane][{{ k }}];
    # endfor
    if (slot{{ t }} < p.n) {
        field[order[slot{{ t }}]] = sum{{ t }} + far_field((position{{ t }} - centre) / max(radius, 1e-20));
    }
    # endfor
    if (loops_were_cut(p.n)) {
        state.overrun = 1u;
    }
}
