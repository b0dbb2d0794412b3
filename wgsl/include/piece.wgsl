// Part of a long CSR row, as `Window.cut` makes them.
struct Piece { row: u32, start: u32, end: u32 }
