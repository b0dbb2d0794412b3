// The three forces on a node, from the sums that the other kernels leave.
# include "include/space.wgsl"
# include "include/traits.wgsl"

struct Params {
    n: u32,
    layers: u32,
    repulsion: f32,
    attraction: f32,
    gravity: f32,
    strong_gravity: u32,
    dissuade_hubs: u32,
    {{ own_params | default }}
}

var<uniform> p: Params;
var<storage, read> positions: array<Vec>;
var<storage, read> traits: array<Traits>;
var<storage, read> field: array<Vec>;
var<storage, read> pulls: array<vec4f>;

struct Forces {
    repulsion: Vec,
    attraction: Vec,
    gravity: Vec,
    // How fast the attraction grows with a step, as the model estimates it.
    stiffness: f32,
}

// Gravity fades out within `calm_radius` of the origin.
fn forces_on(node: u32, calm_radius: f32) -> Forces {
    let own = traits[node];
    var pushed = Vec();
    for (var layer = 0u; layer < p.layers; layer++) {
        pushed += field[layer * p.n + node];
    }
    var pulled = pulls[node];
    for (var piece = own.first_piece; piece < traits[node + 1u].first_piece; piece++) {
        pulled += pulls[piece];
    }
    pulled *= p.attraction;
    let position = positions[node];
    let reach = select(max(length(position), calm_radius + 1e-15), 1.0, p.strong_gravity != 0u);
    return Forces(
        p.repulsion * own.mass * pushed,
        point(pulled) / select(1.0, own.mass, p.dissuade_hubs != 0u),
        -p.gravity * own.mass * (position / reach),
        pulled.w,
    );
}
