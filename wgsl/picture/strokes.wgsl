// Adds the ink of edges to a strip of the picture. The sums are whole numbers, so that they do not
// depend on timing. `lanes` threads share a stroke, and take its columns or rows in turn.

const WORKGROUP = 256u;

struct Params {
    count: u32,
    lanes: u32,
    width: u32,
    first_row: u32,
    rows: u32,
    has_looks: u32,
    scale: f32,
    // The sum that a pixel gets from one stroke that covers it.
    ink: f32,
    // Half of a head's width over its length; 0 for a line.
    taper: f32,
    // Of a curve, as in style.py, and how many straight lines stand for it.
    curvature: f32,
    pieces: u32,
}

struct Point { x: f32, y: f32, strength: f32 }

var<uniform> p: Params;
var<storage, read> points: array<Point>;
var<storage, read> starts: array<u32>;
var<storage, read> ends: array<u32>;
// Two bytes for each stroke: its codes of colour and of width.
var<storage, read> looks: array<u32>;
var<storage, read> colors: array<u32>;
var<storage, read> widths: array<f32>;
var<storage, read_write> sums: array<atomic<u32>>;

fn place(point: Point) -> vec2f {
    return p.scale * vec2f(point.x, point.y);
}

// How much of a pixel at `at` lies between `low` and `high`.
fn overlap(at: f32, low: f32, high: f32) -> f32 {
    return max(min(high, at + 0.5) - max(low, at - 0.5), 0.0);
}

fn add(pixel: vec2f, color: vec4f, coverage: f32) {
    let index = (u32(pixel.y) - p.first_row) * p.width + u32(pixel.x);
    let amounts = vec4u(p.ink * coverage * color.a * vec4f(color.rgb, 1.0) + 0.5);
    if (amounts.a > 0u) {
# if colored
        atomicAdd(&sums[4u * index], amounts.r);
        atomicAdd(&sums[4u * index + 1u], amounts.g);
        atomicAdd(&sums[4u * index + 2u], amounts.b);
        atomicAdd(&sums[4u * index + 3u], amounts.a);
# else
        atomicAdd(&sums[index], amounts.a);
# endif
    }
}

# if ring
// A circle about `start` that passes through `end`.
fn draw(start: Point, end: Point, color: vec4f, half: f32, lane: f32, least: vec2f, most: vec2f) {
    let centre = place(start);
    let radius = distance(centre, place(end));
    let low = max(floor(centre - radius - half - 0.5), least);
    let high = min(ceil(centre + radius + half + 0.5), most);
    for (var x = low.x + lane; x < high.x; x += f32(p.lanes)) {
        for (var y = low.y; y < high.y; y += 1.0) {
            let across = distance(vec2f(x, y) + 0.5, centre) - radius;
            add(vec2f(x, y), color, start.strength * overlap(across, -half, half));
        }
    }
}
# else
// Steps along x, with the axes swapped if the stroke is steep.
fn draw(start: Point, end: Point, color: vec4f, given: f32, lane: f32, least: vec2f, most: vec2f) {
    let span = place(end) - place(start);
    let reach = length(span);
    if (reach < 1e-3) {
        return;
    }
    let steep = abs(span.y) > abs(span.x);
    let origin = select(place(start), place(start).yx, steep);
    let along = select(span, span.yx, steep) / reach;
    let lowest = select(least, least.yx, steep);
    let highest = select(most, most.yx, steep);
    let half = select(given, p.taper * reach, p.taper > 0.0);
    let slope = along.y / along.x;
    let spread = (half + 0.5) / abs(along.x);

    let tip = origin.x + reach * along.x;
    let cap = (half + 0.5) * abs(along.y) + 0.5;
    let gentle = select(slope, 1e-9, abs(slope) < 1e-9);
    let sides = origin.x + (vec2f(lowest.y - spread, highest.y + spread) - origin.y) / gentle;
    let first = max(floor(max(min(origin.x, tip) - cap, min(sides.x, sides.y))), lowest.x);
    let last = min(min(max(origin.x, tip) + cap, max(sides.x, sides.y)), highest.x);
    for (var x = first + lane; x < last; x += f32(p.lanes)) {
        let middle = origin.y + slope * (x + 0.5 - origin.x);
        let bound = min(middle + spread - 0.5, highest.y);
        for (var y = max(ceil(middle - spread - 0.5), lowest.y); y < bound; y += 1.0) {
            let gone = dot(vec2f(x, y) + 0.5 - origin, along);
            let share = saturate(gone / reach);
            let here = half - p.taper * reach * share;
            let across = (y + 0.5 - middle) * along.x;
            let coverage = overlap(across, -here, here) * overlap(gone, 0.0, reach);
            // Opacity rises steeply at first, so a head's heavier ink needs a softer rim.
            let soft = coverage * select(1.0, coverage, p.taper > 0.0);
            let strength = mix(start.strength, end.strength, share);
            add(select(vec2f(x, y), vec2f(y, x), steep), color, strength * soft);
        }
    }
}
# endif

// The point at `share` of the way along a curve.
fn bent(start: Point, end: Point, share: f32) -> Point {
    let span = vec2f(end.x - start.x, end.y - start.y);
    let bulge = 2.0 * p.curvature * share * (1.0 - share);
    let at = vec2f(start.x, start.y) + share * span + bulge * vec2f(-span.y, span.x);
    return Point(at.x, at.y, mix(start.strength, end.strength, share));
}

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    let stroke = thread_index(at) / p.lanes;
    if (stroke >= p.count) {
        return;
    }
    let look = p.has_looks * (looks[p.has_looks * stroke / 2u] >> (16u * (stroke % 2u)));
    let start = points[starts[stroke]];
    let end = points[ends[stroke]];
    let color = unpack4x8unorm(colors[look & 255u]);
    let half = p.scale * widths[(look >> 8u) & 255u] / 2.0;
    let lane = f32(thread_index(at) % p.lanes);
    let least = vec2f(0.0, f32(p.first_row));
    let most = vec2f(f32(p.width), f32(p.first_row + p.rows));
# if curved
    var last = start;
    for (var piece = 1u; piece <= p.pieces; piece++) {
        let next = bent(start, end, f32(piece) / f32(p.pieces));
        draw(last, next, color, half, lane, least, most);
        last = next;
    }
# else
    draw(start, end, color, half, lane, least, most);
# endif
}
