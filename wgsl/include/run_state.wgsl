// What a simulation carries from one iteration to the next, besides its nodes. Centre and radii
// are those of the main component if components are packed, and else of all nodes.
struct RunState {
    centre: vec4f,      // robust: far outliers barely move it
    glide: vec4f,       // this iteration's shift of the whole picture
    recoil: vec4f,      // per unit mass, what cancels the net of the one-sided forces
    twist: vec4f,       // likewise for their torque, per unit mass and distance
    core_radius: f32,   // a few times the typical distance from the centre
    radius: f32,        // RMS distance from the centre
    size: f32,          // the same, but for far outliers and layouts that have shrunk to a point
    speed: f32,         // speed, efficiency, energy and streak are the model's to use
    efficiency: f32,
    energy: f32,
    streak: u32,
    movement: f32,      // mean step over `size`
    free: u32,          // the number of nodes that can move
    anchored: u32,      // 1 if a pin keeps the picture from gliding
    iterations: u32,
    heated_at: u32,     // the iterations before the last disturbance
    nudge_at: u32,      // the iteration that also scatters the nodes a little
    tangled: u32,       // 1 after a random start, whose folds come undone only slowly
    polishing: u32,     // 1 from the end of a multilevel start until the first disturbance
    restless: u32,      // no iteration before this one counts as calm
    calm: u32,          // iterations in a row with little movement
    moving: u32,        // 0 when this iteration is skipped because the layout has settled
    overrun: u32,       // 1 once the adapter has cut a kernel's loops short
}

const CALM_ITERATIONS = 10u;
