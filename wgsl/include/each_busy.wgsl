// Calls the including kernel's `visit(item, bits)` for each of `p.count` items whose `bits_of(item)`
// are not zero. Where there are fewer threads than items, each skips its idle ones in a cheap loop.
//
// A thread's items are spread over the whole list. The long rows come first, and a software adapter
// gives each core a run of workgroups, so otherwise one core would get most of the work.

const WORKGROUP = 128u;

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    let stride = at.groups.x * at.groups.y * WORKGROUP;
    var item = thread_index(at);
    if (item >= p.count) {
        return;
    }
    loop {
        var bits = 0u;
        loop {
            bits = bits_of(item);
            if (bits != 0u || item + stride >= p.count) {
                break;
            }
            item += stride;
        }
        if (bits != 0u) {
            visit(item, bits);
        }
        item += stride;
        if (item >= p.count) {
            break;
        }
    }
}
