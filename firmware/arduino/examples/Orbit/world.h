/* The scene, built in code. Lengths, colours and degrees are all in thousandths. Z is up. */
#pragma once

static rq_editor world;
static rq_thing ball, lamp;

/* Kept apart from loop(), or an Uno would keep all these numbers on its stack for good. */
__attribute__((noinline)) static void buildWorld(void) {
    /* For so many spheres, planes, lights, materials and highlights. An Uno has room for few more.
     */
    static uint32_t memory[RQ_BUILD_WORDS(2, 1, 1, 3, 1)];
    rq_build(&world, 8000, memory, sizeof memory / sizeof *memory);
    rq_set_background(&world, (rq_rgb){0, 0, 100}, (rq_rgb){0, 0, 0});
    lamp = rq_add_point_light(&world, (rq_xyz){0, 0, 6000}, (rq_rgb){1000, 1000, 1000});

    /* Colour, mirroring, and a highlight's strength and sharpness. */
    const rq_look white = {{1000, 1000, 1000}, 0, 0, 0};
    const rq_look copper = {{900, 600, 300}, 400, 800, 30};
    const rq_look ice = {{600, 1000, 1000}, 0, 0, 0};

    rq_add_checkered_plane(&world, (rq_xyz){0, 0, 0}, (rq_xyz){0, 0, 1000},
                           rq_add_material(&world, &white), (rq_rgb){0, 0, 0}, 1500);
    rq_add_sphere(&world, (rq_xyz){0, 0, 1000}, 1000, rq_add_material(&world, &copper));
    ball = rq_add_sphere(&world, (rq_xyz){1800, 0, 1400}, 500, rq_add_material(&world, &ice));
}

/* The camera and the lamp go round the middle one way, and the ball the other. */
static void steerWorld(rq_milli angle) {
    const rq_view view = {
        {rq_sin(angle, 5000), -rq_cos(angle, 5000), 1000}, /* from */
        {0, 0, 1000},                                      /* at */
        {0, 0, 1000},                                      /* up */
        32000,                                             /* how wide it sees */
    };
    rq_set_view(&world, &view);
    rq_move_to(&world, ball, (rq_xyz){rq_cos(-angle, 1800), rq_sin(-angle, 1800), 1400});
    rq_move_to(&world, lamp,
               (rq_xyz){rq_sin(angle - 40000, 7000), -rq_cos(angle - 40000, 7000), 6000});
}
