// Radix sort with one thread to a tile, for software adapters, on which barriers and atomics cost
// more than moving the keys. With no `columns` it does the work of `sort_count`, and otherwise
// that of `sort_scatter`.

const WORKGROUP = 8u;

struct Params { count: u32, shift: u32, tiles: u32, length: u32 }

var<uniform> p: Params;
var<storage, read_write> table: array<u32>;
# if columns
var<storage, read> totals: array<u32>;
# else
var<storage, read> keys: array<u32>;
# endif
# for column in range(columns)
var<storage, read> from{{ column }}: array<u32>;
var<storage, read_write> to{{ column }}: array<u32>;
# endfor

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    let tile = thread_index(at);
    if (tile >= p.tiles) {
        return;
    }
    var next: array<u32, 256>;
# if columns
    var before = 0u;
    for (var digit = 0u; digit < 256u; digit++) {
        next[digit] = before + table[digit * p.tiles + tile];
        before += totals[digit];
    }
# endif
    let end = min((tile + 1u) * p.length, p.count);
    for (var i = tile * p.length; i < end; i++) {
        let key = {{ "from0" if columns else "keys" }}[i];
        let digit = (key >> p.shift) & 255u;
        let place = next[digit];
        next[digit] = place + 1u;
        # for column in range(columns)
        to{{ column }}[place] = {{ "from%d[i]" % column if column else "key" }};
        # endfor
    }
# if not columns
    for (var digit = 0u; digit < 256u; digit++) {
        table[digit * p.tiles + tile] = next[digit];
    }
# endif
}
