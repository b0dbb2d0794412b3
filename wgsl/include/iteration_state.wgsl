// What the host sees of an iteration.
struct State {
    stopped: u32,
    iterations: u32,
    error: f32,
    eigenvalue: f32,
}

const CONVERGED = 1u;
const FAILED = 2u;
