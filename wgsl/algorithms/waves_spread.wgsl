// Hands the bits of the frontier on to its neighbours.
# include "include/each_wave.wgsl"
# include "include/segment.wgsl"

var<storage, read> segments: array<Segment>;
var<storage, read> neighbours: array<u32>;
var<storage, read> front: array<u32>;
var<storage, read_write> reached: array<atomic<u32>>;

fn bits_of(item: u32) -> u32 {
    return front[segments[item / p.words].node * p.words + item % p.words];
}

fn visit(item: u32, bits: u32) {
    let word = item % p.words;
    var entry = segments[item / p.words].start;
    let end = segments[item / p.words].end;
    if (entry == end) {
        return;
    }
    loop {
        let slot = neighbours[entry] * p.words + word;
        if ((bits & ~atomicLoad(&reached[slot])) != 0u) {
            atomicOr(&reached[slot], bits);
        }
        entry++;
        if (entry == end) {
            break;
        }
    }
}
