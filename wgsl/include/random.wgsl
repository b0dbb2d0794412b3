// A counter-based generator: the same arguments always give the same numbers.

fn hash(value: u32) -> u32 {
    var h = (value ^ (value >> 16u)) * 0x85ebca6bu;
    h = (h ^ (h >> 13u)) * 0xc2b2ae35u;
    return h ^ (h >> 16u);
}

// Four numbers from -1 to 1.
fn random_offset(item: u32, draw: u32) -> vec4f {
    let a = hash(hash(item + 1u) + draw * 0x9e3779b9u);
    let b = hash(a);
    let c = hash(b);
    return (vec4f(vec4u(a, b, c, hash(c)) >> vec4u(9u)) + 0.5) / 4194304.0 - 1.0;
}
