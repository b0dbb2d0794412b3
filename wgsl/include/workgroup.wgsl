{# Collective operations of a workgroup of 256. Every thread must call them, at most once between
   barriers. Both work in two rounds of 16, which needs few barriers and fixes the order of sums.
   The rounds are loops, since a software adapter runs straight code for idle lanes too. #}

{# The sum of `value` over the workgroup, valid in lane 0. #}
# macro workgroup_sum(name, type)
var<workgroup> {{ name }}_terms: array<{{ type }}, 256>;

fn {{ name }}(lane: u32, value: {{ type }}) -> {{ type }} {
    {{ name }}_terms[lane] = value;
    workgroupBarrier();
    var sum = value;
    for (var k = lane + 16u; k < 256u && lane < 16u; k += 16u) {
        sum += {{ name }}_terms[k];
    }
    if (lane < 16u) {
        {{ name }}_terms[lane] = sum;
    }
    workgroupBarrier();
    for (var k = 1u; k < 16u && lane == 0u; k++) {
        sum += {{ name }}_terms[k];
    }
    return sum;
}
# endmacro

{# The sum of `value` over the lanes before this one. #}
# macro workgroup_prefix()
var<workgroup> prefix_terms: array<u32, 272>;
var<workgroup> prefix_rows: array<u32, 16>;

fn workgroup_prefix(lane: u32, value: u32) -> u32 {
    // Rows of 17 keep the 16 summing lanes in different memory banks.
    let slot = lane + lane / 16u;
    prefix_terms[slot] = value;
    workgroupBarrier();
    var sum = 0u;
    for (var k = 0u; k < 16u && lane < 16u; k++) {
        let term = prefix_terms[17u * lane + k];
        prefix_terms[17u * lane + k] = sum;
        sum += term;
    }
    if (lane < 16u) {
        prefix_rows[lane] = sum;
    }
    workgroupBarrier();
    var before = prefix_terms[slot];
    for (var row = 0u; row < lane / 16u; row++) {
        before += prefix_rows[row];
    }
    return before;
}
# endmacro
