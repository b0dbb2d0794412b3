// What a layout knows of a node besides its position. One more entry follows the last node's.
struct Traits {
    mass: f32,
    degree: f32,
    flags: u32,
    // The slots of `pulls` from here to the next node's hold the pieces of a long row.
    first_piece: u32,
}

const PINNED = 1u;
// In a packed component other than the main one, and so laid out about an origin of its own.
const SATELLITE = 2u;
// A satellite with no neighbour, on which nothing acts.
const LONE = 4u;
