// In points. `rim` is the width of the ring, inside the outline, where `border` lies over `color`.
// `form` is one of `FORMS` in markers.py.
struct Disc { x: f32, y: f32, radius: f32, rim: f32, color: u32, border: u32, form: u32 }
