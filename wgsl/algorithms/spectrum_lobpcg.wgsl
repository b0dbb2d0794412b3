// LOBPCG for the leading eigenvector of a symmetric matrix B. Each step takes the best combination
// of three orthogonal vectors: the scores x, their residual r, and the heading h of the last step.
//
// With H = B - eigenvalue, Hx is r, `images` holds Br, and `heading_images` Hh. Only r goes through
// the product. At first it holds the start, and the others are zero.
# set own_params = ""
# set peaks = false
# include "include/iteration.wgsl"

struct Own {
    to_scores: vec3f,       // the next x, as multiples of x, r and h
    shift: f32,             // what the eigenvalue has just risen by
    to_heading: vec3f,
    travelled: f32,         // by x and h, since the residual was last exact
    last_eigenvalue: vec2f,
}

fn eigenvalue() -> vec2f {
    return vec2f(now.eigenvalue, now.eigenvalue_rest);
}

# if concluding
// Rounding leaves so much in the residual for each unit travelled, up to one. Following it would
// mix eigenvectors of the same eigenvalue.
const NOISE = 3e-8;
const LEAST_TRAVEL = 1e-5;
// In a slow run that noise stands for a large error. So when it is nearly there it pauses, and the
// host works out the residual in 64 bits.
const SLOW = 100u;
const NEARLY = 1e-3;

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

// It has two parts, so that no tiny rise is lost. The mask keeps a compiler from joining them.
fn raise_eigenvalue(shift: f32) {
    let rest = now.eigenvalue_rest + shift;
    let most = bitcast<f32>(bitcast<u32>(now.eigenvalue + rest) & 0xfffff000u);
    own.shift = shift;
    now.eigenvalue_rest = rest - (most - now.eigenvalue);
    now.eigenvalue = most;
}

fn conclude(sum: Totals) {
    let lengths = sqrt(sum.a.xyz);
    let inverse = select(vec3f(), 1.0 / lengths, lengths > vec3f());
    let a = sum.b.x * inverse.y * inverse.y;
    let travelled = select(own.travelled, LEAST_TRAVEL, now.iterations == now.resumed_at);
    now.iterations++;
    own = Own(vec3f(1.0, 0.0, 0.0), 0.0, vec3f(), travelled, eigenvalue());
    if (now.iterations == 1u) {
        own.to_scores = vec3f(0.0, inverse.y, 0.0);
        own.travelled = 1.0;
        raise_eigenvalue(a);
        now.error = 1.0;
        return;
    }
    let g = lengths.y * inverse.x;
    let b = sum.b.y * inverse.y * inverse.z;
    let c = min(sum.b.z * inverse.z * inverse.z, 0.0);
    let rise = largest_eigenvalue(g, a, b, c);
    let step = vec2f(1.0, b / (rise - c)) * (rise / g);
    let size = length(step);
    // But for rounding, r is at right angles to x and h.
    let slant = length(vec2f(sum.a.w, sum.b.w) * inverse.xz) * inverse.y;
    let is_noise = g <= NOISE * travelled * now.eigenvalue || slant > 0.3;
    // How far x would yet go at this pace, in half as many steps again.
    let pace = max(g / now.eigenvalue, size / 2.0) * f32(now.iterations);
    // After a pause it has yet to gather pace. But the error is about the residual over the gap to
    // the next eigenvalue, and the iterations so far go with the inverse of that gap's root.
    let slowness = f32(now.resumed_at) / 8.0;
    let distance = max(pace, g / now.eigenvalue * slowness * slowness);
    let is_slow = now.iterations > SLOW && now.error > 0.0;
    now.error = select(distance, 0.0, is_noise);
    if (is_slow && now.resumed_at == 0u && now.error < NEARLY) {
        now.stopped = PAUSED;
        return;
    }
    stop_if_converged();
    if (is_noise) {
        return;
    }
    own.travelled = min(travelled + 2.0 * size, 1.0);
    own.to_scores = normalize(vec3f(1.0, step)) * inverse;
    own.to_heading = normalize(vec3f(-size, step / size)) * inverse;
    // Rounding leaves a trace of x in r, which belongs to the eigenvalue.
    raise_eigenvalue(rise + sum.a.w * inverse.x * inverse.x);
}
# else
var<storage, read> images: array<f32>;
var<storage, read_write> scores: array<f32>;
var<storage, read_write> residuals: array<f32>;
var<storage, read_write> headings: array<f32>;
var<storage, read_write> heading_images: array<f32>;

fn visit(node: u32){{ " -> Totals" if not moving }} {
    let basis = vec3f(scores[node], residuals[node], headings[node]);
    let parts = {{ "own.last_eigenvalue" if moving else "eigenvalue()" }};
    let shifted = (images[node] - parts.x * basis.y) - parts.y * basis.y;
    let image = vec3f(basis.y, shifted, heading_images[node]);
    # if moving
    let score = dot(own.to_scores, basis);
    let heading = dot(own.to_heading, basis);
    scores[node] = score;
    headings[node] = heading;
    residuals[node] = dot(own.to_scores, image) - own.shift * score;
    heading_images[node] = dot(own.to_heading, image) - own.shift * heading;
    # else
    return Totals(basis.xyzx * basis.xyzy, basis.yyzy * vec4f(image.yzz, basis.z));
    # endif
}
# endif
