// What the host sees of an iteration.
struct State {
    stopped: u32,
    iterations: u32,
    error: f32,
    eigenvalue: f32,
    eigenvalue_rest: f32,   // what 32 bits leave of it
    resumed_at: u32,        // the iteration after which it was paused, or 0
}

const CONVERGED = 1u;
const FAILED = 2u;
const PAUSED = 3u;
