{# ForceAtlas2 (Jacomy, Venturini, Heymann and Bastian, PLoS ONE 2014), with Gephi's constants.

   A model is four pieces of code, which `attract`, `balance`, `control` and `move` take in. Each of
   those kernels passes on the model's own parameters. #}
# set pull_params = ""
# set weigh_params = "swing_scale: f32,"
# set adapt_params = "jitter_tolerance: f32,"
# set step_params = ""

{# The pull along an edge `d` of weight 1, and its stiffness. #}
# macro pull()
    # if linlog
    let reach = length(d);
    // log(1 + x) / x, by its series where the direct form would lose its digits.
    let series = 1.0 + reach * (-0.5 + reach * (1.0 / 3.0 + reach * (-0.25 + reach * 0.2)));
    return vec4f(in_3d(d * select(log(1.0 + reach) / reach, series, reach < 0.1)), 1.0);
    # else
    return vec4f(in_3d(d), 1.0);
    # endif
# endmacro

{# From a node's `net` force and its `last` one: `force`, `brake`, and two terms for `adapt`. #}
# macro weigh()
    // Heavy edges are stiff springs. Unless their nodes take shorter steps, they swing so much
    // that the speed control all but stops every other node.
    let force = bounded(net / max(forces.stiffness / max(own.degree, 1.0), 1.0));
    let inertia = own.mass * p.swing_scale;
    let brake = inertia * length(force - last);
    let terms = vec2f(brake, inertia * length(force + last) / 2.0);
# endmacro

{# Sets `state.speed` from the sums of those terms. #}
# macro adapt()
    let swing = max(terms.x, 1e-15);
    let traction = max(terms.y, 1e-15);
    let n = f32(p.n);
    let suited = 0.05 * sqrt(n);
    var tolerance = p.jitter_tolerance * max(sqrt(suited), min(10.0, suited * (traction / n / n)));
    if (state.polishing != 0u) {
        // The picture is soon as good as it will get, but would go on trembling many times as long.
        tolerance *= clamp(pow(0.95, f32(state.iterations) - 24.0), 0.05, 1.0);
    }
    var efficiency = state.efficiency;
    if (swing > 2.0 * traction) {
        efficiency *= select(1.0, 0.5, efficiency > 0.05);
        tolerance = max(tolerance, p.jitter_tolerance);
    }
    let wanted = tolerance * efficiency * (traction / swing);
    if (swing > tolerance * traction) {
        efficiency *= select(1.0, 0.7, efficiency > 0.05);
    } else if (state.speed < 1000.0) {
        efficiency *= 1.3;
    }
    state.efficiency = min(efficiency, 1e6);
    state.speed = clamp(min(wanted, 1.5 * state.speed), 1e-9, 1e9);
# endmacro

{# Returns the step of the node whose motion is `own`. #}
# macro step()
    let pace = state.speed / (1.0 + sqrt(state.speed) * sqrt(own.brake));
    // Nodes that nearly coincide push each other without bound.
    return capped(own.force, pace, max(p.natural_radius, state.radius));
# endmacro
