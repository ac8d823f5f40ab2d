/* Watching over the boards as a whole: when to begin, when to wait, and when to give up. */
#include "host/render/internal.h"
#include <math.h>
#include <stdlib.h>

/* Emulators start together, so that the quickest does not draw a small picture alone. */
#define GATHER_SECONDS 3.0

/* Many emulators on a loaded machine may take this long to greet. */
#define EMULATOR_SECONDS 30.0

/* For a first answer from any port. An Uno's bootloader alone takes two. */
#define FIRST_ANSWER_SECONDS 5.0

/* Long enough to tell a noisy line from a silent one. */
#define UNSAID_WAIT_SECONDS 2.0
#define MOST_REASONS 8

static bool is_emulator(const struct line *line) {
    return line->link && link_build(line->link);
}

static double seconds_open(const struct line *line) {
    return loop_now(line->render) - line->opened_at;
}

static bool is_starting_emulator(const struct line *line) {
    return is_emulator(line) && !line->problem && !line->worker->contact.greeted &&
           seconds_open(line) < EMULATOR_SECONDS;
}

static bool is_preoccupied(const struct line *line) {
    return worker_is_preoccupied(line->worker, loop_now(line->render));
}

static bool is_surely_preoccupied(const struct line *line) {
    return worker_is_surely_preoccupied(line->worker, loop_now(line->render));
}

static bool is_noisy(const struct line *line) {
    return worker_noise(line->worker, loop_now(line->render)) > 0;
}

static bool is_mute(const struct line *line) {
    return line->readable && !is_emulator(line) && !line->worker->contact.greeted &&
           seconds_open(line) > FIRST_ANSWER_SECONDS && !is_preoccupied(line) && !is_noisy(line) &&
           !baud_search_is_young(line);
}

static bool is_at_work(const struct line *line) {
    return worker_is_at_work(line->worker, loop_now(line->render));
}

static bool is_refused(const struct line *line) {
    return line->worker->phase == PHASE_REFUSED;
}

/* Waiting for it would only hide the user's mistake. A port that has delivered tiles may well get
 * the right board again, and --timeout says that a missing device is expected. */
static bool has_hope(const struct line *line) {
    const struct render *render = line->render;
    if (line->retired || line->worker->phase == PHASE_DROPPED) {
        return false;
    }
    if (is_refused(line)) {
        return line->worker->tiles > line->tiles_at_frame;
    }
    bool never_opened = line->problem && line->bytes_sent == 0;
    return !(never_opened && line->link && link_is_device(line->link) && !render->ever_worked &&
             render->options->timeout == 0);
}

static bool any_line(const struct render *render, bool (*test)(const struct line *line)) {
    for (size_t index = 0; index < render->line_count; index++) {
        if (test(render->lines[index])) {
            return true;
        }
    }
    return false;
}

void watchdog_release_hold(struct render *render) {
    double now = loop_now(render);
    if (render->held && (render_now(render) - render->provisioned_at > GATHER_SECONDS ||
                         !any_line(render, is_starting_emulator))) {
        render->held = false;
        scheduler_hold(render->scheduler, false);
        scheduler_tick(render->scheduler, now);
    }
}

/* How long to go on waiting with no board at work. */
static double patience(const struct render *render) {
    const struct render_options *options = render->options;
    bool watching = links_are_watching(render->links);
    if (!options->expects_guests && !watching && render->line_count >= links_count(render->links) &&
        !any_line(render, has_hope)) {
        return 0;
    }
    if (options->timeout > 0) {
        return options->timeout;
    }
    if (!render->ever_worked && !options->expects_guests && !any_line(render, is_preoccupied) &&
        (!watching || any_line(render, is_refused))) {
        return FIRST_ANSWER_SECONDS;
    }
    return INFINITY;
}

static void give_up(struct render *render, double waited) {
    struct error error = {""};
    if (waited > 0) {
        fail(&error, "%s for %g second%s",
             any_line(render, is_noisy) ? "no tile has come through" : "no board has been at work",
             waited, waited == 1 ? "" : "s");
    } else if (render->line_count > 1) {
        fail(&error, "no board is left that can draw this");
    }
    for (size_t index = 0; index < render->line_count && index < MOST_REASONS; index++) {
        char *reason = diagnose_absence(render->lines[index]);
        fail(&error, "%s%s%s", error.text, error.text[0] ? "\n" : "", reason);
        free(reason);
    }
    if (render->line_count == 0 && render->options->port_count > 0) {
        fail(&error, "%s\nno device matches %s", error.text, render->options->ports[0]);
    }
    if (any_line(render, is_refused)) {
        watch_note_mistake(render, error.text);
    } else {
        render_end(render, RENDER_FAILED, error.text);
    }
}

/* Neither is a problem, since the board is of use, or soon will be. */
static void tell_hindrances(struct line *line) {
    if (!line->noise_told && is_noisy(line)) {
        line->noise_told = true;
        char *text = diagnose_noise(line);
        render_warn(line->render, "%s", text);
        free(text);
    }
    if (!line->preoccupation_told && is_surely_preoccupied(line) &&
        seconds_open(line) > UNSAID_WAIT_SECONDS) {
        line->preoccupation_told = true;
        render_notice(line->render,
                      "%s is still tracing for an earlier render, and cannot be called off: "
                      "waiting for it. A reset is quicker",
                      line->name);
    }
}

static void tell_problems(struct render *render) {
    for (size_t index = 0; index < render->line_count; index++) {
        struct line *line = render->lines[index];
        tell_hindrances(line);
        if (!line->problem && is_mute(line)) {
            line_set_problem(line, diagnose_absence(line));
        }
        if (line->problem && !line->problem_told) {
            line->problem_told = true;
            render_warn(render, "%s", line->problem);
        }
    }
}

static void tell_waiting(struct render *render, double limit) {
    render->waiting = true;
    if (isinf(limit)) {
        render_notice(render,
                      "no board is at work: waiting for one. Ctrl-C keeps the tiles so far");
    } else {
        render_notice(render, "no board is at work: waiting up to %g seconds for one", limit);
    }
}

void watchdog_tick(struct render *render) {
    double now = loop_now(render);
    if (any_line(render, is_at_work)) {
        if (render->waiting) {
            render_notice(render, "a board is at work");
        }
        render->waiting = false;
        render->ever_worked = true;
        render->worked_at = now;
    } else if (any_line(render, is_starting_emulator) || any_line(render, is_surely_preoccupied)) {
        render->worked_at = now;
    } else if (now - render->worked_at >= patience(render) &&
               (render->options->timeout > 0 || !any_line(render, baud_search_is_young))) {
        give_up(render, patience(render));
        return;
    } else if (!render->waiting && now - render->worked_at > UNSAID_WAIT_SECONDS &&
               !any_line(render, is_noisy)) {
        tell_waiting(render, patience(render));
    }
    tell_problems(render);
}
