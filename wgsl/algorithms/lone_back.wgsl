// Goes back along the queue, and puts each node's share in place of its count of paths, as
// `betweenness_retreat.wgsl` defines it. `tail` falls to the place of the node at hand, and a search
// is over at its source's, 0.
# include "include/lone.wgsl"

var<storage, read_write> dependencies: array<f32>;

fn advance(cells: u32) {
    for (var turn = 0u; turn < p.turns && now.tail != 0u; turn++) {
        if (now.entry == now.end) {
            now.tail--;
            open_row(queues[cells + now.tail], cells);
            now.count = COUNT_ZERO;
        }
        if (now.entry < now.end) {
            let other = cells + neighbours[now.entry];
            now.entry++;
            if (levels[other] == now.next_level) {
                now.count = count_add(now.count, counts[other]);
            }
        }
        if (now.entry == now.end) {
            let paths = counts[cells + now.node];
            dependencies[cells + now.node] = count_product(paths, now.count);
            counts[cells + now.node] = count_add(now.count, count_inverse(paths));
        }
    }
}
