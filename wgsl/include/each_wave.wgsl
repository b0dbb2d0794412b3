// Calls the including kernel's `visit(item, bits)` for each item whose `bits_of(item)` are not zero.
// An item is a word of a node or of a segment. A slot is a word of a node.

const WORKGROUP = 128u;

struct Params { count: u32, run: u32, words: u32, width: u32 }

var<uniform> p: Params;

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    var item = group_index(at) * WORKGROUP * p.run + at.lane;
    let end = min(item + WORKGROUP * p.run, p.count);
    if (item >= end) {
        return;
    }
    loop {
        var bits = 0u;
        loop {
            bits = bits_of(item);
            if (bits != 0u || item + WORKGROUP >= end) {
                break;
            }
            item += WORKGROUP;
        }
        if (bits != 0u) {
            visit(item, bits);
        }
        item += WORKGROUP;
        if (item >= end) {
            break;
        }
    }
}
