// A layout's two or three dimensions. An array of Vec has rows of two floats, or of four.

alias Vec = vec{{ dim }}f;

fn point(packed: vec4f) -> Vec {
    return packed.{{ "xyz"[:dim] }};
}

fn in_3d(v: Vec) -> vec3f {
    return vec3f(v{{ ", 0.0" if dim == 2 }});
}

// A body is a position and a mass.
fn body(position: Vec, mass: f32) -> vec4f {
    return vec4f(position, mass{{ ", 0.0" if dim == 2 }});
}

fn mass_of(packed: vec4f) -> f32 {
    return packed[{{ dim }}];
}
