// Series for a push of 1/d in the plane (Greengard and Rokhlin 1987).
//
// With positions as complex numbers, the field at z is the conjugate of the sum of m / (z - source).
// Outside a cell's circle that sum is a series in 1 / (z - centre), whose coefficients are the
// cell's moments. The first is zero, and a cell keeps the second and third.
# set is_short = false
# set vectors = 3

fn times(a: vec2f, b: vec2f) -> vec2f {
    return vec2f(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

// The moments of a part, given its shift from the new centre and its radius, in the new radius.
fn shifted_moments(part: Cell, shift: Vec, ratio: f32) -> Moments {
    let own = part.moments.xy * ratio * ratio;
    let moved = mass_of(part.head) * times(shift, shift);
    let third = part.moments.zw * ratio * ratio * ratio + times(shift, moved + 3.0 * own);
    return vec4f(own + moved, third);
}

// 1 / z, softened.
fn inverse(z: vec2f) -> vec2f {
    return vec2f(z.x, -z.y) / (dot(z, z) + SOFTENING);
}

// The second and third terms of a cell's series at the point whose inverse offset is `u`.
fn scaled_moments(cell: Cell, u: vec2f) -> vec4f {
    let ratio = radius_of(cell) * u;
    let square = times(ratio, ratio);
    return vec4f(times(cell.moments.xy, square), times(cell.moments.zw, times(square, ratio)));
}

// A cell's field at `offset` from its centre.
fn cell_field(cell: Cell, offset: Vec) -> Vec {
    let u = inverse(offset);
    let higher = scaled_moments(cell, u);
    return times(u, vec2f(mass_of(cell.head), 0.0) + higher.xy + higher.zw) * vec2f(1.0, -1.0);
}

{# Adds `cell` to term0, term1, ...: a power series about the centre of a group at `offset`. #}
# macro add_cell(group_radius)
    let u = inverse(offset);
    let higher = scaled_moments(cell, u);
    let ratio = -{{ group_radius }} * u;
    var power = u;
    # for l in range(2 * vectors)
    let added{{ l }} = times(
        power,
        vec2f(mass_of(cell.head), 0.0) + {{ comb(l + 2, 2) }}.0 * higher.xy + {{ comb(l + 3, 3) }}.0 * higher.zw,
    );
    power = times(power, ratio);
    # endfor
    # for v in range(vectors)
    term{{ v }} += vec4f(added{{ 2 * v }}, added{{ 2 * v + 1 }});
    # endfor
# endmacro

{# Returns the field of the series in the array `terms`, at `offset` in group radii. #}
# macro evaluate(terms)
    var sum = vec2f();
    # for v in range(vectors - 1, -1, -1)
    sum = times(times(sum, offset) + {{ terms }}[{{ v }}].zw, offset) + {{ terms }}[{{ v }}].xy;
    # endfor
    return sum * vec2f(1.0, -1.0);
# endmacro
