#include "cli/chf-terminal-seat.h"

#include "analysis/chf-debrief.h"
#include "cli/chf-typed-move.h"

#include <glib/gi18n.h>
#include <poll.h>
#include <stdio.h>
#include <termios.h>
#include <unistd.h>

#define POLL_MILLISECONDS 100
#define MAX_LINE_BYTES 65536

struct ChfTerminalSeat {
    ChfProject *project;
    ChfSeat *seat;
    ChfScene *scene;           /* the last that was printed */
    ChfScene *asked;           /* the last question of its game, or NULL */
    char *set[CHF_MAX_FIELDS]; /* for the coming move */
    GString *line;
};

ChfTerminalSeat *chf_terminal_seat_new(ChfProject *project, ChfSeat *seat) {
    ChfTerminalSeat self = {project, seat, .line = g_string_new(NULL)};
    return g_memdup2(&self, sizeof self);
}

static void forget_settings(ChfTerminalSeat *self) {
    for (int i = 0; i < CHF_MAX_FIELDS; i++) {
        g_clear_pointer(&self->set[i], g_free);
    }
}

void chf_terminal_seat_free(ChfTerminalSeat *self) {
    forget_settings(self);
    g_clear_pointer(&self->scene, chf_scene_unref);
    g_clear_pointer(&self->asked, chf_scene_unref);
    g_string_free(self->line, TRUE);
    g_free(self);
}

/* A model's words must not be able to steer the terminal. */
static void print_text(const char *lead, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(GString) out = g_string_new(lead);
    for (const char *p = valid; *p != '\0'; p = g_utf8_next_char(p)) {
        gunichar each = g_utf8_get_char(p);
        g_string_append_unichar(out, each != '\n' && g_unichar_iscntrl(each) ? ' ' : each);
        g_string_append(out, each == '\n' ? lead : "");
    }
    puts(out->str);
}

static void print_bubble(const ChfBubble *bubble) {
    static const char *const leads[] = {
        [CHF_VOICE_NOTE] = "", [CHF_VOICE_OWN] = "  > ", [CHF_VOICE_OTHER] = "  < "};
    print_text(leads[bubble->voice], bubble->text);
}

static char *list_moves(const ChfControl *actions, gboolean has_price) {
    GString *moves = g_string_new(actions == NULL ? _("PRICE") : NULL);
    for (int i = 0; actions != NULL && actions->options[i] != NULL; i++) {
        g_string_append_printf(g_string_append(moves, i > 0 ? " | " : ""),
                               i != actions->usual || !has_price ? "%s"
                               : actions->usual_is_implied       ? _("[%s] PRICE")
                                                                 : _("%s PRICE"),
                               actions->options[i]);
    }
    return g_string_free(moves, FALSE);
}

static void print_controls(const GArray *controls) {
    int action = chf_controls_find(controls, CHF_FIELD_KEYWORD, CHF_FIELD_MOVE);
    int price = chf_controls_find(controls, CHF_FIELD_PRICE, CHF_FIELD_MOVE);
    int message = chf_controls_find(controls, CHF_FIELD_TEXT, CHF_FIELD_MESSAGE);
    g_autoptr(GString) others = g_string_new(NULL);
    for (int i = 0; i < (int)controls->len; i++) {
        const ChfControl *control = &g_array_index(controls, ChfControl, i);
        if (i != action && i != price && i != message) {
            g_autofree char *options = g_strjoinv("|", control->options);
            g_string_append_printf(g_string_append(others, "\n  "),
                                   control->is_private ? _("%s=%s (private)") : "%s=%s",
                                   control->key, *options != '\0' ? options : "…");
        }
    }
    if (others->len > 0) {
        g_string_prepend(others, _("Before your move, each on a line of its own, you can set:"));
        print_text("", others->str);
    }
    g_autofree char *moves =
        list_moves(action >= 0 ? &g_array_index(controls, ChfControl, action) : NULL, price >= 0);
    printf(message >= 0 ? _("Type %s, and then any message.\n") : _("Type %s.\n"), moves);
}

/* How many of the scene's bubbles need no printing, as it goes on from the question before. */
static guint count_printed(const ChfScene *before, const ChfScene *scene) {
    guint count = before != NULL ? before->bubbles->len : 0;
    for (guint i = 0; i < count; i++) {
        if (i == scene->bubbles->len ||
            !g_str_equal(g_array_index(before->bubbles, ChfBubble, i).text,
                         g_array_index(scene->bubbles, ChfBubble, i).text)) {
            return 0;
        }
    }
    return count;
}

static void print_question(ChfTerminalSeat *self, ChfScene *scene) {
    g_autoptr(ChfScene) before = self->asked;
    self->asked = chf_scene_ref(scene);
    if (before == NULL) {
        g_autofree char *title = chf_scene_title(scene);
        printf("\n==== %s ====\n", title);
    }
    if (before == NULL || !g_str_equal(before->briefing, scene->briefing)) {
        print_text("", scene->briefing);
    }
    puts("");
    for (guint i = count_printed(before, scene); i < scene->bubbles->len; i++) {
        print_bubble(&g_array_index(scene->bubbles, ChfBubble, i));
    }
    print_text("", scene->situation);
    print_controls(scene->controls);
}

static void print_outcome(const ChfTerminalSeat *self, const ChfScene *scene) {
    g_autoptr(GError) error = NULL;
    g_autoptr(ChfDebrief) debrief = chf_debrief_load(self->project, scene, &error);
    if (debrief == NULL) {
        fprintf(stderr, "%s\n", error->message);
        return;
    }
    printf("\n%s\n", _("The game as you saw it:"));
    for (guint i = 0; i < debrief->bubbles->len; i++) {
        print_bubble(&g_array_index(debrief->bubbles, ChfBubble, i));
    }
    printf(_("Outcome: %s\n"), debrief->end);
    print_text("", debrief->facts);
}

static void catch_up(ChfTerminalSeat *self) {
    g_autoptr(ChfScene) scene = chf_seat_look(self->seat);
    if (scene == self->scene) {
        return;
    }
    g_clear_pointer(&self->scene, chf_scene_unref);
    self->scene = chf_scene_ref(scene);
    forget_settings(self);
    if (scene->state == CHF_SCENE_ASKING) {
        /* What was typed at a terminal before the question was seen is no answer to it. */
        tcflush(STDIN_FILENO, TCIFLUSH);
        g_string_truncate(self->line, 0);
        print_question(self, scene);
    } else if (scene->state == CHF_SCENE_OVER) {
        print_outcome(self, scene);
        g_clear_pointer(&self->asked, chf_scene_unref);
        chf_seat_go_on(self->seat, scene);
    }
    fflush(stdout);
}

/* Takes a line such as "claims.type=peach". */
static gboolean take_setting(ChfTerminalSeat *self, const char *line) {
    const GArray *controls = self->scene->controls;
    for (guint i = 0; i < controls->len; i++) {
        const ChfControl *control = &g_array_index(controls, ChfControl, i);
        const char *key = control->key;
        gboolean is_the_move = control->role == CHF_FIELD_MOVE && control->section == NULL;
        if (!is_the_move && g_str_has_prefix(line, key) && line[strlen(key)] == '=') {
            g_free(self->set[i]);
            self->set[i] = g_strdup(line + strlen(key) + 1);
            return TRUE;
        }
    }
    return FALSE;
}

static void take_move(ChfTerminalSeat *self, char *line) {
    const GArray *controls = self->scene->controls;
    ChfEntry entry = {.blamed = -1};
    memcpy(entry.texts, self->set, sizeof self->set);
    g_autoptr(GError) error = NULL;
    if (!chf_typed_move_split(controls, line, &entry, &error) ||
        !chf_seat_answer(self->seat, self->scene, &entry, &error)) {
        printf(_("Not played: %s%s%s\n"),
               entry.blamed >= 0 ? g_array_index(controls, ChfControl, entry.blamed).key : "",
               entry.blamed >= 0 ? ": " : "", error->message);
    }
    fflush(stdout);
}

/* A byte at a time, so that the lines for later questions stay in the input. */
static gboolean read_line(ChfTerminalSeat *self) {
    struct pollfd input = {STDIN_FILENO, POLLIN};
    char byte = 0;
    while (byte != '\n') {
        if (poll(&input, 1, POLL_MILLISECONDS) <= 0) {
            return TRUE;
        }
        if (read(STDIN_FILENO, &byte, 1) != 1) {
            if (self->line->len == 0) {
                return FALSE;
            }
            byte = '\n';
        }
        if (g_string_append_c(self->line, byte)->len > MAX_LINE_BYTES) {
            fprintf(stderr, _("A line can be at most %d bytes long.\n"), MAX_LINE_BYTES);
            return FALSE;
        }
    }
    g_autofree char *valid = g_utf8_make_valid(self->line->str, (gssize)self->line->len);
    char *line = g_strstrip(valid);
    line += g_str_has_prefix(line, "\xef\xbb\xbf") ? 3 : 0;
    if (*line != '\0' && !take_setting(self, line)) {
        take_move(self, line);
    }
    g_string_truncate(self->line, 0);
    return TRUE;
}

gboolean chf_terminal_seat_attend(ChfTerminalSeat *self) {
    catch_up(self);
    return self->scene == NULL || self->scene->state != CHF_SCENE_ASKING || read_line(self);
}
