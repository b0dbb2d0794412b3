// Calls the including kernel's `visit(item, bits)` for each of `p.count` items whose `bits_of(item)`
// are not zero. A thread has `p.run` items, and skips the idle ones in a cheap loop.

const WORKGROUP = 128u;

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
