// Sums each part's weights by label, in registers. A short row then knows its best label.
//
// The parts of a long row add their sums to a hash table. A label's gain rises with its sum, and
// whichever part adds last sees the whole, so the best that any part sees is the row's best.
# set atomic = true
# include "include/moves.wgsl"
# include "include/moves_state.wgsl"
# include "include/float_keys.wgsl"
# set quads = range(part // 4)

// A move must gain more than rounding could.
const LOYALTY = {{ "1.000001" if weighted or modularity else "1.0" }};
const LEAST_WEIGHT = 1e-25;

var<storage, read> clock: Clock;
var<storage, read> neighbours: array<u32>;
var<storage, read> labels: array<u32>;
# if weighted
var<storage, read> weights: array<f32>;
# endif
# if modularity
var<storage, read> totals: array<u32>;
# endif



fn bits_of(item: u32) -> u32 {
    let waited = time_in(clock.round) - atomicLoad(&nodes[parts[item].node].woken);
    return u32(waited - 1u < p.shifts && clock.stopped == 0u);
}

// Adds to a label's weight in the row's table, and returns the sum so far.
fn add(part: Part, label: u32, weight: u32, claimed: ptr<function, u32>) -> u32 {
    let slots = part.parts * SLOTS;
    var slot = hash(label) % slots;
    var word = 0u;
    loop {
        word = block_of(part.first + slot / SLOTS) + HEADER + 3u * (slot % SLOTS);
        let found = atomicCompareExchangeWeak(&ballots[word], 0u, label + 1u);
        if (found.exchanged) {
            atomicStore(&ballots[word + 2u], *claimed);
            *claimed = word;
        }
        if (found.exchanged || found.old_value == label + 1u) {
            break;
        }
        slot = (slot + u32(found.old_value != 0u)) % slots;
    }
    return atomicAdd(&ballots[word + 1u], weight) + weight;
}

fn visit(item: u32, bits: u32) {
    let part = parts[item];
    let node = part.node;
    let own = labels[node];
    # for q in quads
    var labels{{ q }} = vec4u(NONE);
    var weights{{ q }} = vec4f();
    # endfor
    // Shifting the registers lets a loop fill them, which ends with the row.
    var entry = part.start;
    loop {
        # for q in quads | reverse if q
        labels{{ q }} = labels{{ q - 1 }};
        # if weighted
        weights{{ q }} = weights{{ q - 1 }};
        # endif
        # endfor
        let entries = vec4u(entry) + vec4u(0u, 1u, 2u, 3u);
        let safe = min(entries, vec4u(part.end - 1u));
        # for k in range(4)
        labels0[{{ k }}] = labels[neighbours[safe[{{ k }}]]];
        # if weighted
        weights0[{{ k }}] = weights[safe[{{ k }}]];
        # endif
        # endfor
        labels0 = select(vec4u(NONE), labels0, entries == safe);
        entry += 4u;
        if (entry >= part.end) {
            break;
        }
    }

    let volume = vec2f(nodes[node].volume[0], nodes[node].volume[WAYS - 1u]);
    // In this unit the row's weight is at most 2**30, and whole weights stay whole.
    let power = bitcast<u32>(max(volume.x + volume.y, LEAST_WEIGHT)) >> 23u;
    let scale = bitcast<f32>((283u - power) << 23u);
    # if modularity
    let bound = nodes[node].bound;
    let cost = volume * scale * (p.resolution / 2147483648.0);
    let share = vec2u(share_of(node, 0u), share_of(node, WAYS - 1u));
    # endif

    // The node's own label comes first, and then the others in rising order.
    var label = own;
    var best = vec2u();
    # if modularity
    // If no one has the label of its own number, it can be alone there, with a gain of 0.
    if ((totals[node * WAYS] | totals[node * WAYS + WAYS - 1u]) == 0u) {
        best = vec2u(to_key(0.0), ticket_of(node, node));
    }
    # endif
    var claimed = 0u;
    loop {
        var sums = vec4f();
        var lowest = vec4u(NONE);
        # for q in quads
        sums += select(vec4f(), {{ "weights%d" % q if weighted else "vec4f(1.0)" }}, labels{{ q }} == vec4u(label));
        labels{{ q }} = select(labels{{ q }}, vec4u(NONE), labels{{ q }} == vec4u(label));
        lowest = min(lowest, labels{{ q }});
        # endfor
        var weight = u32(((sums.x + sums.y) + (sums.z + sums.w)) * scale + 0.5);
        if (part.parts > 1u) {
            weight = add(part, label, weight, &claimed);
        }
        var gain = f32(weight) * select(1.0, LOYALTY, label == own);
        var allowed = weight > 0u;
        # if modularity
        allowed &= nodes[label].bound == bound;
        let total = vec2u(totals[label * WAYS], totals[label * WAYS + WAYS - 1u]);
        gain -= dot(cost, vec2f(total - select(vec2u(), share, label == own)).yx);
        # endif
        // The lowest bit lets the node's own label win a tie.
        let offer = vec2u((to_key(gain) & ~1u) | u32(label == own), ticket_of(label, node));
        let better = offer.x > best.x || (offer.x == best.x && offer.y > best.y);
        best = select(best, offer, better && (allowed || label == own));
        label = min(min(lowest.x, lowest.y), min(lowest.z, lowest.w));
        if (label == NONE) {
            break;
        }
    }

    let is_long = part.parts > 1u;
    atomicStore(&nodes[node].choice, select(best.y, 0u, is_long));
    atomicStore(&ballots[item], select(0u, own + 1u, is_long || (best.x & 1u) == 0u));
    if (is_long) {
        atomicMax(&ballots[block_of(part.first) + GAIN], best.x);
        atomicStore(&ballots[block_of(item) + OFFER], best.x);
        atomicStore(&ballots[block_of(item) + TICKET], best.y);
        atomicStore(&ballots[block_of(item) + CLAIMED], claimed);
    }
}
