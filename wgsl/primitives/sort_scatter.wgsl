// Radix sort: moves each key and its payloads to its place for this digit, stably.
// `table` holds, for each digit, the count in earlier tiles, and `totals` the count in all.
# from "include/workgroup.wgsl" import workgroup_prefix

const WORKGROUP = 256u;

struct Params { count: u32, shift: u32, tiles: u32, rounds: u32 }

var<uniform> p: Params;
var<storage, read> table: array<u32>;
var<storage, read> totals: array<u32>;
# for column in range(columns)
var<storage, read> from{{ column }}: array<u32>;
var<storage, read_write> to{{ column }}: array<u32>;
# endfor

var<workgroup> next_place: array<u32, 256>;
// For each digit, one bit per lane that holds it in this round: 8 words, 256 apart.
var<workgroup> holders: array<atomic<u32>, 2048>;

{{ workgroup_prefix() }}

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    let tile = group_index(at);
    if (tile >= p.tiles) {
        return;
    }
    # for w in range(8)
    atomicStore(&holders[{{ w * 256 }}u + at.lane], 0u);
    # endfor
    let earlier = table[at.lane * p.tiles + tile];
    next_place[at.lane] = earlier + workgroup_prefix(at.lane, totals[at.lane]);
    let word = at.lane / 32u;
    let bit = 1u << (at.lane % 32u);
    let end = min((tile + 1u) * p.rounds * WORKGROUP, p.count);
    for (var first = tile * p.rounds * WORKGROUP; first < end; first += WORKGROUP) {
        let i = min(first + at.lane, end - 1u);
        let present = first + at.lane < end;
        # for column in range(columns)
        let value{{ column }} = from{{ column }}[i];
        # endfor
        let digit = (value0 >> p.shift) & 255u;
        if (present) {
            atomicXor(&holders[word * 256u + digit], bit);
        }
        workgroupBarrier();
        var rank = 0u;
        var count = 0u;
        # for w in range(8)
        let lanes{{ w }} = atomicLoad(&holders[{{ w * 256 }}u + digit]);
        rank = select(rank, count + countOneBits(lanes{{ w }} & (bit - 1u)), word == {{ w }}u);
        count += countOneBits(lanes{{ w }});
        # endfor
        let place = next_place[digit] + rank;
        workgroupBarrier();
        if (present) {
            // Each lane clears its own bit, which cannot disturb lanes already in the next round.
            atomicXor(&holders[word * 256u + digit], bit);
            if (rank + 1u == count) {
                next_place[digit] = place + 1u;
            }
            # for column in range(columns)
            to{{ column }}[place] = value{{ column }};
            # endfor
        }
    }
}
