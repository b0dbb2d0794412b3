// Series for any falloff and dimension: Taylor series of the potential, whose gradient is the
// field, up to the degree {{ degree }}. A cell keeps its second moments.
//
// A coefficient is named by its monomial, as in xxy. Those of a power of the distance follow from
// the lower ones by a recurrence (Duan and Krasny 2001).
# set is_short = true
# set axes = "xyz"[:dim]
# set names = monomials(axes, degree)
# set vectors = (names | length + 3) // 4
# set second = {"xx": ".x", "yy": ".y", "xy": ".z"} if dim == 2 else {"xx": "[0].x", "yy": "[0].y", "zz": "[0].z", "xy": "[1].x", "yz": "[1].y", "xz": "[1].z"}

// The moments of a part, given its shift from the new centre and its radius, in the new radius.
fn shifted_moments(part: Cell, shift: Vec, ratio: f32) -> Moments {
    # if dim == 2
    let moved = vec4f(shift * shift, shift.x * shift.y, 0.0);
    # else
    let moved = Moments(shift * shift, shift * shift.yzx);
    # endif
    return moments_of(part) * (ratio * ratio) + moved * mass_of(part.head);
}

{# The coefficients cell_x, cell_xy, ... of `cell` at `offset`, in units of the distance. #}
# macro coefficients(highest, wanted)
    let nearness = inverseSqrt(softened_square(offset));
    let unit = offset * nearness;
    # for name in monomials(axes, highest)
    # set k = name | length
    # if k == 1
    let b_{{ name }} = unit.{{ name }};
    # else
    let b_{{ name }} = {{ -(2 * k + falloff - 3) / k }} * (
        # for axis in axes if axis in name
        {{ "+" if not loop.first }} unit.{{ axis }} * b_{{ name.replace(axis, "", 1) }}
        # endfor
    )
        # for axis in axes if axis * 2 in name
        + {{ 0.5 if k == 2 else "%r * b_%s" % (-(k + falloff - 3) / k, name.replace(axis, "", 2)) }}
        # endfor
    ;
    # endif
    # endfor
    let strength = nearness{{ " * nearness" if falloff == 2 }};
    let size = radius_of(cell) * nearness;
    let mass = strength * mass_of(cell.head);
    let spread = moments_of(cell) * (strength * size * size);
    # for name in monomials(axes, wanted)
    let cell_{{ name }} = mass * b_{{ name }}
        # for pair, place in second.items() if name | length + 2 <= highest
        # set a, b = name.count(pair[0]), name.count(pair[1])
        + {{ comb(a + 2, 2) if pair[0] == pair[1] else (a + 1) * (b + 1) }}.0 * spread{{ place }} * b_{{ (name ~ pair) | sort | join }}
        # endfor
    ;
    # endfor
# endmacro

// A cell's field at `offset` from its centre.
fn cell_field(cell: Cell, offset: Vec) -> Vec {
    {{ coefficients(3, 1) }}
    return Vec(cell_{{ axes | join(", cell_") }});
}

{# Adds `cell` to term0, term1, ...: a power series about the centre of a group at `offset`. #}
# macro add_cell(group_radius)
    {{ coefficients(degree, degree) }}
    let power1 = 1.0;
    # for k in range(2, degree + 1)
    let power{{ k }} = power{{ k - 1 }} * ({{ group_radius }} * nearness);
    # endfor
    # for four in names | batch(4, "")
    term{{ loop.index0 }} += vec4f(
        # for name in four
        {{ "power%d * cell_%s" % (name | length, name) if name else "0.0" }},
        # endfor
    );
    # endfor
# endmacro

{# Returns the field of the series in the array `terms`, at `offset` in group radii. #}
# macro evaluate(terms)
    let at_ = 1.0;
    var sum = Vec();
    # for name in names
    let at_{{ name }} = at_{{ name[1:] }} * offset.{{ name[0] }};
    # set term = "%s[%d][%d]" % (terms, loop.index0 // 4, loop.index0 % 4)
    # for axis in axes if axis in name
    sum.{{ axis }} += {{ name.count(axis) }}.0 * {{ term }} * at_{{ name.replace(axis, "", 1) }};
    # endfor
    # endfor
    return sum;
# endmacro
