// In points. `rim` is the width of the pale ring, inside the radius, that parts it from others.
struct Disc { x: f32, y: f32, radius: f32, rim: f32, color: u32 }
