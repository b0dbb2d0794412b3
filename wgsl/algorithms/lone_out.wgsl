// Breadth-first search, an entry at a turn. With `counting` it also counts the shortest paths.
// A search is over when its `head` has passed its `tail`.
# include "include/lone.wgsl"

fn advance(cells: u32) {
    if (now.tail == 0u) {
        now.tail = 1u;
        queues[cells] = now.node;
        levels[cells + now.node] = 1u;
        # if counting
        counts[cells + now.node] = COUNT_ONE;
        # endif
    }
    for (var turn = 0u; turn < p.turns && now.head <= now.tail; turn++) {
        if (now.entry == now.end) {
            if (now.head < now.tail) {
                open_row(queues[cells + now.head], cells);
                # if counting
                now.count = counts[cells + now.node];
                # endif
            }
            now.head++;
        }
        if (now.entry < now.end) {
            let other = neighbours[now.entry];
            let level = levels[cells + other];
            now.entry++;
            if (level == 0u) {
                levels[cells + other] = now.next_level;
                queues[cells + now.tail] = other;
                now.tail++;
            }
            # if counting
            if (level == 0u || level == now.next_level) {
                let sum = count_add(counts[cells + other], now.count);
                counts[cells + other] = select(sum, now.count, level == 0u);
            }
            # endif
        }
    }
}
