// What `balance` tells `move` of a node, and what both remember for the next iteration.
struct Motion {
    force: Vec,
    // What shortens the node's step; the model says how. Negative if the node stays where it is.
    brake: f32,
    // The length of the last step.
    step: f32,
}
