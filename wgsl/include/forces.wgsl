// ForceAtlas2's three forces on a node, from the sums that the other kernels leave.

struct Params {
    n: u32,
    layers: u32,
    scaling_ratio: f32,
    gravity: f32,
    strong_gravity: u32,
    dissuade_hubs: u32,
    {{ own_params | default }}
}

var<uniform> p: Params;
var<storage, read> positions: array<vec2f>;
var<storage, read> traits: array<Traits>;
var<storage, read> field: array<vec2f>;
var<storage, read> pulls: array<vec4f>;

const PINNED = 1u;
// In a component far smaller than the largest.
const SATELLITE = 2u;

struct Traits {
    mass: f32,
    flags: u32,
    // The slots of `pulls` that hold the pieces of a long row.
    first_piece: u32,
    end_piece: u32,
}

struct Forces {
    repulsion: vec2f,
    attraction: vec2f,
    gravity: vec2f,
    mean_weight: f32,
}

fn forces_on(node: u32) -> Forces {
    let own = traits[node];
    var pushed = vec2f();
    for (var layer = 0u; layer < p.layers; layer++) {
        pushed += field[layer * p.n + node];
    }
    var pulled = pulls[node];
    for (var piece = own.first_piece; piece < own.end_piece; piece++) {
        pulled += pulls[piece];
    }
    let position = positions[node];
    let reach = select(max(length(position), 1e-15), 1.0, p.strong_gravity != 0u);
    return Forces(
        p.scaling_ratio * own.mass * pushed,
        pulled.xy / select(1.0, own.mass, p.dissuade_hubs != 0u),
        -p.gravity * own.mass * (position / reach),
        pulled.z / max(pulled.w, 1.0),
    );
}
