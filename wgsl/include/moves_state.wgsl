// How far a run of local moves has come.
struct Clock {
    stopped: u32,
    round: u32,
    moves: {{ "atomic<u32>" if counting is defined else "u32" }},
    earlier_moves: u32,     // those of the round before
    all_moves: u32,
}
