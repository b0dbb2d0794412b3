// Keeps the force between coincident nodes finite. It is far below any real spacing.
const SOFTENING = 1e-12;

// The push on a unit mass at `position` from `source`, which is x, y and mass.
fn push(position: vec2f, source: vec3f) -> vec2f {
    let d = position - source.xy;
    return d * (source.z / fma(d.x, d.x, fma(d.y, d.y, SOFTENING)));
}
