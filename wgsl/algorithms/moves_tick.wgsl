// Ends a round of local moves, and the run once two rounds have moved no more than `p.few` nodes.
# include "include/moves_state.wgsl"

const WORKGROUP = 1u;

struct Params { few: u32 }

var<uniform> p: Params;
var<storage, read_write> clock: Clock;

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    if (clock.stopped == 0u) {
        let calm = clock.moves + clock.earlier_moves <= p.few;
        clock = Clock(u32(calm), clock.round + 1u, 0u, clock.moves, clock.all_moves + clock.moves);
    }
}
