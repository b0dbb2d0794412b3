// Keeps the force between coincident nodes finite. It is far below any real spacing.
const SOFTENING = 1e-12;

fn softened_square(d: Vec) -> f32 {
    return fma(d.x, d.x, fma(d.y, d.y, {{ "SOFTENING" if dim == 2 else "fma(d.z, d.z, SOFTENING)" }}));
}

// The push of a body on a unit mass at `position`. It falls with distance to the power {{ falloff }}.
fn push(position: Vec, source: vec4f) -> Vec {
    let d = position - point(source);
    # if falloff == 1
    return d * (mass_of(source) / softened_square(d));
    # else
    let nearness = inverseSqrt(softened_square(d));
    return d * (mass_of(source) * nearness * nearness * nearness);
    # endif
}
