// What local moves keep for each node. `volume` is its weight out and in, or half of its whole
// weight if there is no direction. A label's total has the same, in 2**-31 of the graph's weight.
# set word = "atomic<u32>" if atomic else "u32"

const WAYS = {{ ways }}u;

struct Node {
    woken: {{ word }},      // the time from which it has a visit due
    choice: {{ word }},     // the ticket of the label that it has, or is about to take
    bound: u32,             // it takes only the labels of nodes with the same bound
    volume: array<f32, WAYS>,
}

var<storage, read_write> nodes: array<Node>;

// Each node has its own random order of the labels, in which the highest ticket wins a tie.
fn ticket_of(label: u32, node: u32) -> u32 {
    return (label * 0x9e3779b1u) ^ hash(node + p.seed);
}

fn label_of(ticket: u32, node: u32) -> u32 {
    return (ticket ^ hash(node + p.seed)) * 0x0e8b2f51u;
}

fn share_of(node: u32, way: u32) -> u32 {
    return u32(nodes[node].volume[way] * p.per_weight * 2147483648.0 + 0.5);
}
