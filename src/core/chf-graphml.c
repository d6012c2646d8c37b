/* GraphML's nodes, edges and `community` attribute. GMarkup reads it rather than igraph, whose
 * reader names no lines. */
#include "core/chf-error.h"
#include "core/chf-named-graph.h"

#include <glib/gi18n.h>

typedef struct {
    ChfNamedGraph *graph;
    GArray
        *named_at; /* int, by node: the line of an edge that names it, or 0 once it is declared */
    char *community_key, *default_community;
    GString *text;   /* of a community, while one is being read */
    gboolean in_key; /* that of the community */
    gint64 node;     /* that is open, or -1 */
    guint n_graphs;
} Reader;

typedef struct {
    const char **names, **values;
} Attributes;

static const char *attribute(Attributes attributes, const char *name) {
    for (gsize i = 0; attributes.names[i] != NULL; i++) {
        if (g_str_equal(attributes.names[i], name)) {
            return attributes.values[i];
        }
    }
    return NULL;
}

static int line_of(GMarkupParseContext *context) {
    int line = 0;
    g_markup_parse_context_get_position(context, &line, NULL);
    return line;
}

/* `line` is 0 where the node is declared. */
static gboolean read_node(Reader *self, Attributes attributes, const char *key, int line,
                          guint32 *node, GError **error) {
    const char *id = attribute(attributes, key);
    if (id == NULL) {
        return chf_refuse(error, _("the attribute “%s” is missing"), key);
    }
    if (!chf_named_graph_node(self->graph, id, node, error)) {
        return FALSE;
    }
    if (*node == self->named_at->len) {
        g_array_append_val(self->named_at, line);
    } else if (line == 0 && g_array_index(self->named_at, int, *node) == 0) {
        return chf_refuse(error, _("the node “%s” is there twice"), id);
    } else if (line == 0) {
        g_array_index(self->named_at, int, *node) = 0;
    }
    return TRUE;
}

static void start_key(Reader *self, Attributes attributes) {
    const char *name = attribute(attributes, "attr.name");
    const char *owner = attribute(attributes, "for");
    self->in_key = name != NULL && g_ascii_strcasecmp(name, "community") == 0 &&
                   (owner == NULL || g_str_equal(owner, "node") || g_str_equal(owner, "all"));
    if (self->in_key) {
        g_free(self->community_key);
        self->community_key = g_strdup(attribute(attributes, "id"));
    }
}

static gboolean holds_community(const Reader *self, const char *element, Attributes attributes) {
    return g_str_equal(element, "default")
               ? self->in_key
               : g_str_equal(element, "data") && self->node >= 0 && self->community_key != NULL &&
                     g_strcmp0(attribute(attributes, "key"), self->community_key) == 0;
}

static void on_start(GMarkupParseContext *context, const char *element, const char **names,
                     const char **values, gpointer data, GError **error) {
    Reader *self = data;
    Attributes attributes = {names, values};
    ChfEdge edge = {0};
    if (g_markup_parse_context_get_element_stack(context)->next == NULL &&
        !g_str_equal(element, "graphml")) {
        chf_refuse(error, _("this is XML, but not GraphML"));
    } else if (g_str_equal(element, "hyperedge") ||
               (g_str_equal(element, "graph") && self->n_graphs++ > 0)) {
        chf_refuse(error, _("there must be one graph, with none inside it and no hyperedges"));
    } else if (g_str_equal(element, "key")) {
        start_key(self, attributes);
    } else if (g_str_equal(element, "node")) {
        self->node = read_node(self, attributes, "id", 0, &edge.a, error) ? (gint64)edge.a : -1;
    } else if (g_str_equal(element, "edge") &&
               read_node(self, attributes, "source", line_of(context), &edge.a, error) &&
               read_node(self, attributes, "target", line_of(context), &edge.b, error)) {
        g_array_append_val(self->graph->edges, edge);
    } else if (self->text == NULL && holds_community(self, element, attributes)) {
        self->text = g_string_new(NULL);
    }
}

static void on_text(GMarkupParseContext *context, const char *text, gsize length, gpointer data,
                    GError **error) {
    Reader *self = data;
    if (self->text != NULL) {
        g_string_append_len(self->text, text, (gssize)length);
    }
}

static void on_end(GMarkupParseContext *context, const char *element, gpointer data,
                   GError **error) {
    Reader *self = data;
    if (self->text != NULL) {
        char **slot = self->node >= 0 ? (char **)&self->graph->communities->pdata[self->node]
                                      : &self->default_community;
        g_free(*slot);
        *slot = *g_strstrip(self->text->str) != '\0' ? g_strdup(self->text->str) : NULL;
        g_string_free(g_steal_pointer(&self->text), TRUE);
    }
    self->in_key &= !g_str_equal(element, "key");
    self->node = g_str_equal(element, "node") ? -1 : self->node;
}

static gboolean finish_nodes(const Reader *self, GError **error) {
    for (guint node = 0; node < self->named_at->len; node++) {
        int line = g_array_index(self->named_at, int, node);
        if (line > 0) {
            return chf_refuse(error, _("line %d: an edge leads to “%s”, which is not a node"), line,
                              (char *)self->graph->names->pdata[node]);
        }
        if (self->graph->communities->pdata[node] == NULL) {
            self->graph->communities->pdata[node] = g_strdup(self->default_community);
        }
    }
    return TRUE;
}

gboolean chf_graphml_read(const char *text, ChfNamedGraph *graph, GError **error) {
    static const GMarkupParser parser = {on_start, on_end, on_text};
    g_autoptr(GArray) named_at = g_array_new(FALSE, FALSE, sizeof(int));
    Reader self = {graph, named_at, .node = -1};
    g_autoptr(GMarkupParseContext) context =
        g_markup_parse_context_new(&parser, G_MARKUP_TREAT_CDATA_AS_TEXT, &self, NULL);
    g_autoptr(GError) failure = NULL;
    gboolean parsed = g_markup_parse_context_parse(context, text, -1, &failure) &&
                      g_markup_parse_context_end_parse(context, &failure);
    if (!parsed && failure->domain == G_MARKUP_ERROR) {
        /* It names the line, and may quote half of a character. */
        g_autofree char *cause = g_utf8_make_valid(failure->message, -1);
        chf_refuse(error, "%s", cause);
    } else if (!parsed) {
        chf_refuse(error, _("line %u: %s"), (guint)line_of(context), failure->message);
    }
    gboolean read = parsed && finish_nodes(&self, error);
    g_free(self.text != NULL ? g_string_free(self.text, FALSE) : NULL);
    g_free(self.community_key);
    g_free(self.default_community);
    return read;
}
