// Power iteration for a directed graph. Each step keeps a part of the old scores, so that they do
// not go round a cycle for ever. No term is negative, so even tiny scores keep their digits.
//
// A slow drift is lost in the rounding of a single step. So the scores are compared at checkpoints,
// each a quarter further into the run.
# set own_params = ""
# set peaks = true
# include "include/iteration.wgsl"

const KEPT = 1.0 / 3.0;
// Only without a cycle does the eigenvalue fall this far below the largest weight.
const VANISHED = 1e-20;

struct Own {
    mix: vec2f,             // the next scores, as multiples of these and of their images
    checkpoint: u32,        // the iteration that compares next
    earlier_eigenvalue: f32,
}

# if concluding
fn conclude(sum: Totals) {
    now.eigenvalue = sum.a.y / sum.a.x;
    own.mix = vec2f(1.0, 0.0);
    if (now.eigenvalue < VANISHED) {
        // With no edge at all, the equal scores of the start are the answer.
        now.error = 0.0;
        stop_if_converged();
        now.stopped = select(now.stopped, FAILED, own.earlier_eigenvalue > 0.0);
    } else {
        own.mix = vec2f(KEPT, 1.0 - KEPT) * (f32(p.n) / sum.a.xy);
        if (now.iterations == own.checkpoint) {
            let settled = abs(now.eigenvalue - own.earlier_eigenvalue) < 0.1 * now.eigenvalue;
            now.error = select(1.0, max(sum.a.z / sum.a.x, sum.b.z / sum.b.x), settled);
            stop_if_converged();
            own.checkpoint += 4u + now.iterations / 4u;
            own.earlier_eigenvalue = now.eigenvalue;
        }
    }
    now.iterations++;
}
# else
var<storage, read> images: array<f32>;
var<storage, read_write> scores: array<f32>;
var<storage, read_write> earlier: array<f32>;

# if moving
fn visit(node: u32) {
    scores[node] = dot(own.mix, vec2f(scores[node], images[node]));
}
# else
fn visit(node: u32) -> Totals {
    let sizes = vec4f(scores[node], images[node], abs(scores[node] - earlier[node]), 0.0);
    if (now.iterations == own.checkpoint) {
        earlier[node] = sizes.x;
    }
    return Totals(sizes, sizes);
}
# endif
# endif
