// A step towards x = b + alpha M x, given the product of M and the last step. In a `walk`, b is
// (1 - alpha) times the sources, and what reaches a node with no way out returns to them.
// `radius` bounds the eigenvalues of alpha M, or is 1 if nothing better is known.
# set own_params = "alpha: f32, radius: f32, real: u32,"
# set peaks = true
# set moving = false
# include "include/iteration.wgsl"

const OVERFLOWING = 1e28;

struct Own {
    started: u32,
    boost: f32,     // Chebyshev's factor for the next step; 1 for a plain one
    stuck: f32,     // the last step's sum over the nodes with no way out, over the number of nodes
}

# if concluding
fn conclude(sum: Totals) {
    now.iterations += own.started;
    own.started = 1u;
    own.stuck = sum.a.z / f32(p.n);
    let squared = select(0.0, p.radius * p.radius, p.real == 1u && now.iterations > 0u);
    own.boost = 1.0 / (1.0 - squared * select(own.boost / 4.0, 0.5, now.iterations == 1u));

    // The steps still to come add up to about this many residuals.
    let ahead = select(f32(now.iterations), 1.0 / (1.0 - p.radius), p.radius < 1.0);
    now.error = ahead * max(sum.a.x / sum.a.y, sum.b.x / sum.b.y);
    if (sum.b.z > 0.0) {
        now.stopped = FAILED;
    } else if (now.iterations > 0u) {
        stop_if_converged();
    }
}
# else
var<storage, read> sources: array<f32>;
var<storage, read> received: array<f32>;
var<storage, read_write> scores: array<f32>;
var<storage, read_write> sent: array<f32>;
// Each node's residual and last step.
var<storage, read_write> changes: array<vec2f>;
# if walk
var<storage, read> factors: array<f32>;
# endif

fn visit(node: u32) -> Totals {
    let source = sources[node];
    let factor = {{ "factors[node]" if walk else "1.0" }};
    let last = changes[node];
    var residual = (last.x - last.y) + p.alpha * (received[node] + own.stuck * source);
    var step = (own.boost - 1.0) * last.y + own.boost * residual;
    if (own.started == 0u) {
        residual = source{{ " * (1.0 - p.alpha)" if walk }};
        step = source;
    }
    let score = scores[node] + step;
    scores[node] = score;
    changes[node] = vec2f(residual, step);
    sent[node] = step * factor;
    let sizes = abs(vec2f(residual, score));
    let overflowing = f32(max(sizes.y, p.alpha * abs(step)) > OVERFLOWING);
    return Totals(vec4f(sizes, select(0.0, step, factor == 0.0), 0.0), vec4f(sizes, overflowing, 0.0));
}
# endif
