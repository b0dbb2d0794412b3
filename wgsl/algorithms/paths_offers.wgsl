// Looks at what each edge from a reached node offers its other end. By `task`:
//
//   best      each node's lowest offer, into `result`
//   parents   the lowest node whose offer is the one in `wanted`, into `result`; `ties` is set if
//             such a node is no nearer than the node it leads to
//   tight     into `result`, a length for each entry: 1 if its offer is wanted, else endless
# include "include/each_entry.wgsl"
# include "include/float_keys.wgsl"

var<storage, read> keys: array<u32>;
var<storage, read> wanted: array<u32>;
var<storage, read> lengths: array<f32>;
var<storage, read_write> result: array<atomic<u32>>;
var<storage, read_write> ties: u32;

fn visit(node: u32, entry: u32) {
    let other = neighbours[entry];
    let reached = keys[node] != INFINITE;
    let offer = select(INFINITE, to_key(from_key(keys[node]) + lengths[entry]), reached);
    let is_wanted = reached && offer == wanted[other];
    # if task == "best"
    atomicMin(&result[other], offer);
    # elif task == "parents"
    if (is_wanted) {
        atomicMin(&result[other], node);
        if (keys[node] >= offer) {
            ties = 1u;
        }
    }
    # else
    atomicStore(&result[entry], bitcast<u32>(select(1e20, 1.0, is_wanted)));
    # endif
}
