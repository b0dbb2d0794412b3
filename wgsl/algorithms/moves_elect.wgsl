// The parts of a long row that have seen its best gain settle the tie, and all empty their slots.
# set atomic = true
# include "include/moves.wgsl"

fn bits_of(item: u32) -> u32 {
    return atomicLoad(&ballots[item]);
}

fn visit(item: u32, bits: u32) {
    let block = block_of(item);
    if (atomicLoad(&ballots[block + OFFER]) == atomicLoad(&ballots[block_of(parts[item].first) + GAIN])) {
        atomicMax(&nodes[parts[item].node].choice, atomicLoad(&ballots[block + TICKET]));
    }
    var word = atomicLoad(&ballots[block + CLAIMED]);
    while (word != 0u) {
        atomicStore(&ballots[word], 0u);
        atomicStore(&ballots[word + 1u], 0u);
        word = atomicLoad(&ballots[word + 2u]);
    }
}
