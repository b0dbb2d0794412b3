// Each disc looks for those of its own and larger levels that it is too close to. It pushes the
// larger ones too, since they do not look for it.
# include "include/discs.wgsl"

// A list longer than this is not searched. Its discs scatter instead, as widely as they need.
const CROWD = 96u;

var<storage, read> positions: array<Vec>;
var<storage, read> cells: array<u32>;
var<storage, read> links: array<u32>;
// Four numbers a disc: the push, and how many others make it.
var<storage, read_write> pushes: array<atomic<i32>>;
var<storage, read_write> tally: array<atomic<u32>>;

fn quantised(push: Vec, radius: f32) -> vec4i {
    return vec4i(vec3i(round(in_3d(push) * (FINENESS / abs(radius)))), 1);
}

fn add_push(node: u32, push: vec4i) {
    # for k in (range(dim) | list) + [3]
    atomicAdd(&pushes[4u * node + {{ k }}u], push[{{ k }}]);
    # endfor
}

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    let node = thread_index(at);
    if (node >= p.n) {
        return;
    }
    let position = positions[node];
    let radius = radii[node];
    let own_level = level_of(radius);
    var sum = vec4i();
    var deepest = 0.0;
    for (var levels = p.levels & ((2u << own_level) - 1u); levels != 0u; levels &= levels - 1u) {
        let level = firstTrailingBit(levels);
        let reach = CLEARANCE * (abs(radius) + min(exp2(1.0 - f32(level)), 1.0));
        let low = cell_at(position - reach, level);
        let counts = cell_at(position + reach, level) - low + 1;
        for (var k = 0; k < counts.x * counts.y * counts.z; k++) {
            let cell = low + vec3i(k, k / counts.x, k / (counts.x * counts.y)) % counts;
            let slot = slot_of(cell, level);
            let crowd = cells[2u * slot + 1u];
            if (crowd > CROWD && radius > 0.0 && all(cell == cell_at(position, level))) {
                let offset = point(random_offset(node, atomicLoad(&tally[0])));
                sum += quantised(offset * (0.1 * pow(f32(crowd), 1.0 / {{ dim }}.0)), 1.0);
                deepest = 1.0;
            }
            for (var next = select(cells[2u * slot], 0u, crowd > CROWD); next != 0u; next = links[next - 1u]) {
                let other = next - 1u;
                let theirs = radii[other];
                let touching = abs(radius) + abs(theirs);
                let apart = distance(position, positions[other]);
                // A slot may also hold the discs of other cells.
                if (apart >= CLEARANCE * touching || other == node || max(radius, theirs) < 0.0
                    || level_of(theirs) != level || any(cell_at(positions[other], level) != cell)) {
                    continue;
                }
                let chance = point(random_offset(min(node, other), max(node, other)));
                let away = select(position - positions[other], select(chance, -chance, node < other), apart < 1e-12);
                let push = normalize(away) * (CLEARANCE * touching - apart);
                // The smaller disc gives way the more.
                var share = theirs * theirs / (radius * radius + theirs * theirs);
                share = select(select(share, 1.0, theirs < 0.0), 0.0, radius < 0.0);
                sum += quantised(push * share, radius);
                if (level != own_level) {
                    add_push(other, vec4i(quantised(push * (share - 1.0), theirs).xyz, 0));
                }
                // The margin is for rounding on the way back to the layout's units.
                deepest = max(deepest, 1.0 - apart / (1.01 * touching));
            }
        }
    }
    if (sum.w != 0) {
        add_push(node, sum);
    }
    if (bitcast<u32>(deepest) > atomicLoad(&tally[1])) {
        atomicMax(&tally[1], bitcast<u32>(deepest));
    }
}
