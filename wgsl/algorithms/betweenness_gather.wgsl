// For each search that has just reached a node, sums the cells of the neighbours that it has seen
// before. Those are one level behind, on the way out and on the way back alike.
# include "include/each_wave.wgsl"
# include "include/segment.wgsl"
# include "include/path_counts.wgsl"

var<storage, read> segments: array<Segment>;
var<storage, read> neighbours: array<u32>;
var<storage, read> reached: array<u32>;
var<storage, read> seen: array<u32>;
// Only cells of seen bits are read from other nodes, and only those of unseen ones are written.
var<storage, read_write> cells: array<Count>;

fn bits_of(item: u32) -> u32 {
    let slot = segments[item / p.words].node * p.words + item % p.words;
    return reached[slot] & ~seen[slot];
}

fn visit(item: u32, bits: u32) {
    let segment = segments[item / p.words];
    let word = item % p.words;
    let own = (segment.place * p.words + word) * p.width;
    var left = 0u;
    var sums = array({% for _ in range(32) %}COUNT_ZERO, {% endfor %});
    var entry = segment.start;
    var slot = 0u;
    // One loop over both entries and bits, so that threads side by side do not wait for each other.
    loop {
        if (left == 0u && entry < segment.end) {
            slot = neighbours[entry] * p.words + word;
            left = bits & seen[slot];
            entry++;
        }
        if (left != 0u) {
            let bit = firstTrailingBit(left);
            sums[bit] = count_add(sums[bit], cells[slot * p.width + bit]);
            left &= left - 1u;
        }
        if (left == 0u && entry == segment.end) {
            break;
        }
    }
    left = bits;
    loop {
        cells[own + firstTrailingBit(left)] = sums[firstTrailingBit(left)];
        left &= left - 1u;
        if (left == 0u) {
            break;
        }
    }
}
