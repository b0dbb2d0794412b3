{# Hooke springs and Coulomb repulsion, on bodies with mass, velocity and drag.

   Crowded bodies repel each other stiffly, the more so the larger the graph, and would boil for ever
   at a fixed time step. So each also meets a drag that grows with its stiffness, as measured by how
   much its last step changed its force. That is an implicit Euler step for a body on its own. #}
# set pull_params = "spring_length: f32,"
# set weigh_params = ""
# set adapt_params = ""
# set step_params = "time_step: f32, drag: f32,"

# macro pull()
    return vec4f(in_3d(d - p.spring_length * (d / max(length(d), 1e-15))), 1.0);
# endmacro

# macro weigh()
    // Heavy edges are stiff springs, so their nodes count as heavier too.
    let inertia = own.mass * max(forces.stiffness / max(own.degree, 1.0), 1.0);
    let force = bounded(net / inertia);
    let brake = length(force - last) / max(motion[node].step, 1e-4 * state.size + 1e-15);
    let terms = vec2f();
# endmacro

# macro adapt()
# endmacro

# macro step()
    let resistance = 1.0 + p.time_step * (p.drag + p.time_step * own.brake);
    let velocity = velocities[node] + own.force * p.time_step;
    velocities[node] = capped(velocity, 1.0 / resistance, 0.1 * state.size / p.time_step);
    return velocities[node] * p.time_step;
# endmacro
