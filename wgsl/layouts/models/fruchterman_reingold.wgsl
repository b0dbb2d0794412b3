{# Fruchterman and Reingold (1991), with their linear cooling or Hu's (2005) adaptive one.
   `state.speed` is the share of the first temperature that is left. #}
# set pull_params = ""
# set weigh_params = "least_stiffness: f32,"
# set adapt_params = "cooling_span: f32,"
# set step_params = "temperature: f32,"

# macro pull()
    return vec4f(in_3d(d), 2.0) * length(d);
# endmacro

# macro weigh()
    let force = bounded(net);
    let brake = forces.stiffness + p.least_stiffness * own.mass;
    let terms = clamp(vec2f(dot(force / brake, force), dot(force / brake, last)), vec2f(-1e30), vec2f(1e30));
# endmacro

# macro adapt()
    let age = state.iterations - state.heated_at;
    if (p.cooling_span > 0.0) {
        state.speed = max(1.0 - f32(age) / p.cooling_span, 0.0);
    } else if (age == 0u) {
        state.speed = 1.0;
        state.streak = 0u;
    } else if (terms.x >= state.energy && terms.y < 0.8 * terms.x) {
        // Forces that grow and keep their directions are a part on the slide, which must not freeze.
        state.speed = max(0.9 * state.speed, 1e-9);
        state.streak = 0u;
    } else if (state.streak == 4u) {
        state.speed = min(state.speed / 0.9, 1.0);
        state.streak = 0u;
    } else {
        state.streak++;
    }
    state.energy = terms.x;
# endmacro

# macro step()
    // A step as long as the force overshoots wherever edges are many or long. Every node would
    // then jump by the temperature until it froze, and a mesh would lose its order.
    return capped(own.force, 1.0 / own.brake, p.temperature * state.speed * state.size);
# endmacro
