// Positive numbers of any size, as the bits of a float from 1 to 2 and a power of two. Across a
// mesh, the numbers of shortest paths span thousands of powers within a single level.

alias Wide = vec2i;

const WIDE_ZERO = Wide(0, -0x20000000);
const WIDE_ONE = Wide(0x3f800000, 0);

// Zero for powers below a float's.
fn two_to(power: i32) -> f32 {
    return bitcast<f32>(max(power + 127, 0) << 23u);
}

fn wide_add(a: Wide, b: Wide) -> Wide {
    let power = max(a.y, b.y);
    let sum = bitcast<f32>(a.x) * two_to(a.y - power) + bitcast<f32>(b.x) * two_to(b.y - power);
    let carry = i32(sum >= 2.0);
    return Wide(bitcast<i32>(sum) - (carry << 23u), power + carry);
}

fn wide_inverse(a: Wide) -> Wide {
    return Wide(bitcast<i32>(2.0 / bitcast<f32>(a.x)), -a.y - 1);
}

// A product that fits a float.
fn wide_product(a: Wide, b: Wide) -> f32 {
    return bitcast<f32>(a.x) * bitcast<f32>(b.x) * two_to(a.y + b.y);
}
