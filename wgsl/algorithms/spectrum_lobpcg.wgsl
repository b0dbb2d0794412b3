// LOBPCG for the leading eigenvector of a symmetric matrix B. Each step takes the best combination
// of three orthogonal vectors: the scores x, their residual r, and the heading h of the last step.
//
// With H = B - eigenvalue, Hx is r, `images` holds Br, and `heading_images` Hh. Only r goes through
// the product. At first it holds the start, and the others are zero.
# set own_params = ""
# set peaks = false
# include "include/iteration.wgsl"

// A smaller residual is rounding, and following it would mix eigenvectors of the same eigenvalue.
const NOISE = 3e-8;
// The error exceeds the residual by more, the slower the run is.
const MAX_SLOWNESS = 200u;

struct Own {
    to_scores: vec3f,       // the next x, as multiples of x, r and h
    shift: f32,             // what the eigenvalue has just risen by
    to_heading: vec3f,
    last_eigenvalue: f32,
}

# if concluding
// The largest eigenvalue of [[0, g, 0], [g, a, b], [0, b, c]], by bisection on its bits.
fn largest_eigenvalue(g: f32, a: f32, b: f32, c: f32) -> f32 {
    var low = 0u;
    var high = bitcast<u32>(2.0 * (g + abs(a) + abs(b)));
    while (high - low > 1u) {
        let middle = low + (high - low) / 2u;
        let value = max(bitcast<f32>(middle), 1e-30);
        if (value - a - b * (b / (value - c)) > g * (g / value)) {
            high = middle;
        } else {
            low = middle;
        }
    }
    return bitcast<f32>(high);
}

fn conclude(sum: Totals) {
    let lengths = sqrt(sum.a.xyz);
    let inverse = select(vec3f(), 1.0 / lengths, lengths > vec3f());
    let a = sum.b.x * inverse.y * inverse.y;
    now.iterations++;
    own = Own(vec3f(1.0, 0.0, 0.0), 0.0, vec3f(), now.eigenvalue);
    if (now.iterations == 1u) {
        own.to_scores = vec3f(0.0, inverse.y, 0.0);
        own.shift = a;
        now.eigenvalue = a;
        now.error = 1.0;
        return;
    }
    let g = lengths.y * inverse.x;
    let residual = select(0.0, g / now.eigenvalue, g > NOISE * now.eigenvalue);
    now.error = residual * f32(min(now.iterations, MAX_SLOWNESS));
    stop_if_converged();
    if (residual == 0.0 || now.stopped != 0u) {
        return;
    }
    let b = sum.b.y * inverse.y * inverse.z;
    let c = min(sum.b.z * inverse.z * inverse.z, 0.0);
    let rise = largest_eigenvalue(g, a, b, c);
    let step = vec2f(1.0, b / (rise - c)) * (rise / g);
    let size = length(step);
    own.to_scores = normalize(vec3f(1.0, step)) * inverse;
    own.to_heading = normalize(vec3f(-size, step / size)) * inverse;
    // Rounding leaves a trace of x in r, which belongs to the eigenvalue.
    own.shift = rise + sum.a.w * inverse.x * inverse.x;
    now.eigenvalue += own.shift;
}
# else
var<storage, read> images: array<f32>;
var<storage, read_write> scores: array<f32>;
var<storage, read_write> residuals: array<f32>;
var<storage, read_write> headings: array<f32>;
var<storage, read_write> heading_images: array<f32>;

fn visit(node: u32){{ " -> Totals" if not moving }} {
    let basis = vec3f(scores[node], residuals[node], headings[node]);
    let eigenvalue = {{ "own.last_eigenvalue" if moving else "now.eigenvalue" }};
    let image = vec3f(basis.y, images[node] - eigenvalue * basis.y, heading_images[node]);
    # if moving
    let score = dot(own.to_scores, basis);
    let heading = dot(own.to_heading, basis);
    scores[node] = score;
    headings[node] = heading;
    residuals[node] = dot(own.to_scores, image) - own.shift * score;
    heading_images[node] = dot(own.to_heading, image) - own.shift * heading;
    # else
    return Totals(vec4f(basis * basis, basis.x * basis.y), vec4f(basis.yyz * image.yzz, 0.0));
    # endif
}
# endif
