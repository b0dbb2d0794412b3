// Moves the nodes that have chosen a new label, and wakes the neighbours that will not share it.
# set atomic = true
# set counting = true
# include "include/moves.wgsl"
# include "include/moves_state.wgsl"

// From this round on, a node that has moved may sit out the next. That parts neighbours in one shift
// who would swap labels for ever.
const RESTING = 2u;

var<storage, read_write> clock: Clock;
var<storage, read> neighbours: array<u32>;
var<storage, read_write> labels: array<u32>;
# if modularity
var<storage, read_write> totals: array<atomic<u32>>;
# endif

fn bits_of(item: u32) -> u32 {
    return atomicLoad(&ballots[item]);
}

fn choice_of(node: u32) -> u32 {
    return label_of(atomicLoad(&nodes[node].choice), node);
}

fn visit(item: u32, bits: u32) {
    let part = parts[item];
    let label = choice_of(part.node);
    atomicStore(&ballots[item], 0u);
    if (part.parts > 1u) {
        atomicStore(&ballots[block_of(item) + GAIN], 0u);
    }
    if (label == bits - 1u) {
        return;
    }
    let now = time_in(clock.round);
    if (item == part.first) {
        labels[part.node] = label;
        # for way in range(ways) if modularity
        atomicSub(&totals[(bits - 1u) * WAYS + {{ way }}u], share_of(part.node, {{ way }}u));
        atomicAdd(&totals[label * WAYS + {{ way }}u], share_of(part.node, {{ way }}u));
        # endfor
        let rests = u32(clock.round >= RESTING) & hash(hash(part.node + p.seed) + now);
        atomicMax(&nodes[part.node].woken, now + rests * p.shifts);
        atomicAdd(&clock.moves, 1u);
    }
    var entry = part.start;
    loop {
        let other = neighbours[entry];
        if (choice_of(other) != label) {
            atomicMax(&nodes[other].woken, now);
        }
        entry++;
        if (entry >= part.end) {
            break;
        }
    }
}
