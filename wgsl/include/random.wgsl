// A counter-based generator: the same arguments always give the same numbers.

fn hash(value: u32) -> u32 {
    var h = (value ^ (value >> 16u)) * 0x85ebca6bu;
    h = (h ^ (h >> 13u)) * 0xc2b2ae35u;
    return h ^ (h >> 16u);
}

// A point of the square from -1 to 1.
fn random_offset(item: u32, draw: u32) -> vec2f {
    let bits = hash(hash(item + 1u) + draw * 0x9e3779b9u);
    return (vec2f(vec2u(bits, hash(bits)) >> vec2u(9u)) + 0.5) / 4194304.0 - 1.0;
}
