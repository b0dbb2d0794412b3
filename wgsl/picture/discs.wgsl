// Draws nodes on a strip of the picture, in two passes that need no order among the threads. The
// first finds the frontmost disc that hides each pixel. In the second that disc paints the pixel,
// and those in front of it, which cover only a part, add their colour by optical depth.

# include "picture/disc.wgsl"

const WORKGROUP = 256u;
// In pixels. A smaller disc is drawn this large, and fainter.
const SMALLEST = 0.7;

struct Params {
    count: u32,
    lanes: u32,
    width: u32,
    first_row: u32,
    rows: u32,
    painting: u32,
    scale: f32,
    // The sum that stands for an optical depth of one.
    ink: f32,
}

var<uniform> p: Params;
// From back to front.
var<storage, read> discs: array<Disc>;
var<storage, read> chosen: array<u32>;
var<storage, read_write> fronts: array<atomic<u32>>;
var<storage, read_write> sums: array<atomic<u32>>;
var<storage, read_write> image: array<u32>;

// How far inside a node's outline the point at `offset` from its centre is.
fn depth_in(form: u32, radius: f32, offset: vec2f) -> f32 {
    if (form == 0u) {
        return radius - length(offset);
    }
    let half_side = 3.14159265 / f32(form / 2u);
    let corners = atan2(offset.x + 1e-6, -offset.y) / (2.0 * half_side) + 0.5 * f32(form % 2u);
    return radius * cos(half_side) - length(offset) * cos((2.0 * fract(corners) - 1.0) * half_side);
}

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    if (thread_index(at) / p.lanes >= p.count) {
        return;
    }
    let rank = chosen[thread_index(at) / p.lanes] + 1u;
    let disc = discs[rank - 1u];
    let centre = p.scale * vec2f(disc.x, disc.y);
    let radius = max(p.scale * disc.radius, SMALLEST);
    let rim = p.scale * disc.rim;
    let fill = unpack4x8unorm(disc.color);
    let border = unpack4x8unorm(disc.border);
    let opacity = fill.a * pow(max(p.scale * disc.radius / radius, 1e-6), 1.4);

    let low = max(floor(centre - radius), vec2f(0.0, f32(p.first_row)));
    let high = min(ceil(centre + radius), vec2f(f32(p.width), f32(p.first_row + p.rows)));
    let size = vec2u(max(high - low, vec2f(0.0)));
    for (var k = thread_index(at) % p.lanes; k < size.x * size.y; k += p.lanes) {
        let pixel = vec2u(low) + vec2u(k % size.x, k / size.x);
        let index = (pixel.y - p.first_row) * p.width + pixel.x;
        let inside = depth_in(disc.form, radius, vec2f(pixel) + 0.5 - centre);
        let coverage = saturate(inside + 0.5);
        let alpha = opacity * coverage;
        if (p.painting == 0u) {
            if (alpha > 0.998) {
                atomicMax(&fronts[index], rank);
            }
            continue;
        }
        let on_rim = 1.0 - saturate(inside - rim + 0.5) / max(coverage, 1e-6);
        let color = vec4f(mix(fill.rgb, border.rgb, border.a * on_rim), 1.0);
        let front = atomicLoad(&fronts[index]);
        if (rank == front) {
            image[index] = pack4x8unorm(color);
        } else if (rank > front && alpha > 0.0) {
            let amounts = vec4u(p.ink * -log(1.0 - min(alpha, 0.997)) * color + 0.5);
            atomicAdd(&sums[4u * index], amounts.r);
            atomicAdd(&sums[4u * index + 1u], amounts.g);
            atomicAdd(&sums[4u * index + 2u], amounts.b);
            atomicAdd(&sums[4u * index + 3u], amounts.a);
        }
    }
}
