// What a simulation carries from one iteration to the next, besides its nodes. Centre and radii
// are those of the large components.
struct RunState {
    recoil: vec2f,      // per unit mass, what cancels the net of the one-sided forces
    centre: vec2f,      // robust: far outliers barely move it
    glide: vec2f,       // this iteration's shift of the whole picture
    twist: f32,         // likewise for their torque, per unit mass and distance
    core_radius: f32,   // a few times the typical distance from the centre
    radius: f32,        // RMS distance from the centre
    speed: f32,
    efficiency: f32,
    movement: f32,      // mean step over `radius`
    iterations: u32,
    nudge_at: u32,      // the iteration that also scatters the nodes a little
    tangled: u32,       // 1 after a random start, whose folds come undone only slowly
    restless: u32,      // no iteration before this one counts as calm
    calm: u32,          // iterations in a row with little movement
    moving: u32,        // 0 when this iteration is skipped because the layout has settled
    overrun: u32,       // 1 once the adapter has cut a kernel's loops short
}

const CALM_ITERATIONS = 10u;
