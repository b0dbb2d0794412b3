// Appended to every kernel. Large dispatches are folded into two dimensions, so a kernel finds its
// place through these functions, and must ignore workgroups past the end of its work.
//
// WGSL promises zeroed workgroup memory, but Mesa 22 leaves it dirty: write before reading.

struct Invocation {
    @builtin(workgroup_id) group: vec3u,
    @builtin(num_workgroups) groups: vec3u,
    @builtin(local_invocation_index) lane: u32,
}

fn group_index(at: Invocation) -> u32 {
    return at.group.y * at.groups.x + at.group.x;
}

fn thread_index(at: Invocation) -> u32 {
    return group_index(at) * WORKGROUP + at.lane;
}

// Mesa's software adapter allows an invocation 65,535 loop turns in all; after that, each loop
// silently ends after one. `opaque` is any value that the compiler cannot know.
fn loops_were_cut(opaque: u32) -> bool {
    var turns = 0u;
    for (var left = 4u + (opaque & 1u); left != 0u; left /= 2u) {
        turns++;
    }
    return turns < 3u;
}
