// What a round of a frontier search does. Each plan follows from the last and its round's tally.
struct Plan {
    kind: u32,
    round: u32,
    level: u32,         // BFS: the frontier's depth. Otherwise, keys below this are near.
    floor: u32,         // the last `level`
    traversed: f32,     // the sum of the degrees of all frontiers so far
    bottom_ups: u32,
    far_side: u32,      // the half of the far pile that is being filled
    far_count: u32,
    sift_count: u32,    // the length of the other half
    nearest: u32,       // no key in the far pile is smaller
    delta: f32,         // the width of a band of distances
    traversed_at_sift: f32,
}

const START = 0u;
const DONE = 1u;
const SEED = 2u;
const EXPAND = 3u;
const BOTTOM_UP = 4u;
const SIFT = 5u;
