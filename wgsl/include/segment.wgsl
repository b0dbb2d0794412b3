// Entries of a node's CSR row, and the place for their result, as `cut_segments` makes them.
struct Segment { node: u32, start: u32, end: u32, place: u32 }

// The places of a row that has several segments.
struct Join { node: u32, start: u32, end: u32 }
