// Numbers of shortest paths, and their inverses. A float holds them in most graphs, but across a
// mesh they span thousands of powers within a single level. So with `wide` they are of any size: the
// bits of a float from 1 to 2, and a power of two.
# if wide
alias Count = vec2i;

const COUNT_ZERO = Count(0, -0x20000000);
const COUNT_ONE = Count(0x3f800000, 0);

// Zero for powers below a float's.
fn two_to(power: i32) -> f32 {
    return bitcast<f32>(max(power + 127, 0) << 23u);
}

fn count_add(a: Count, b: Count) -> Count {
    let power = max(a.y, b.y);
    let sum = bitcast<f32>(a.x) * two_to(a.y - power) + bitcast<f32>(b.x) * two_to(b.y - power);
    let carry = i32(sum >= 2.0);
    return Count(bitcast<i32>(sum) - (carry << 23u), power + carry);
}

fn count_inverse(a: Count) -> Count {
    return Count(bitcast<i32>(2.0 / bitcast<f32>(a.x)), -a.y - 1);
}

// A product that fits a float.
fn count_product(a: Count, b: Count) -> f32 {
    return bitcast<f32>(a.x) * bitcast<f32>(b.x) * two_to(a.y + b.y);
}

fn overflowed(a: Count) -> bool {
    return false;
}
# else
alias Count = f32;

const COUNT_ZERO = 0.0;
const COUNT_ONE = 1.0;
// Sums stop here, since WGSL does not promise infinities.
const COUNT_MOST = 1e30;

fn count_add(a: Count, b: Count) -> Count {
    return min(a + b, COUNT_MOST);
}

fn count_inverse(a: Count) -> Count {
    return 1.0 / a;
}

fn count_product(a: Count, b: Count) -> f32 {
    return a * b;
}

fn overflowed(a: Count) -> bool {
    return a >= COUNT_MOST;
}
# endif
