#include "games/bundles/chf-catalogue.h"

#include "core/chf-error.h"
#include "games/bundles/chf-bundles-private.h"

#include <glib/gi18n.h>

static ChfOption name_in_both_languages(const Rules *rules, const char *name) {
    const char *chinese = chf_json_as_string(json_object_get_member(rules->chinese_names, name));
    return (ChfOption){name, chinese != NULL && *chinese != '\0' ? chinese : NULL};
}

static gboolean read_attribute(const Rules *rules, const char *name, Attribute *attribute,
                               GError **error) {
    if (chf_names_find((const char *const[]){"price", NULL}, name) >= 0) {
        return chf_refuse_key(
            error, "rules.attributes",
            _("every offer has a price besides its attributes; choose another name"));
    }
    JsonObject *row = chf_json_as_object(chf_names_look_up(rules->weights, name));
    if (row == NULL) {
        return chf_refuse_key(error, "rules.weights", _("there is no row for the attribute “%s”"),
                              name);
    }
    chf_params_read(chf_bundles_weight_columns, row, attribute->mean_weight);
    attribute->name = name_in_both_languages(rules, name);
    attribute->branch = chf_stream_named(0, name);
    JsonArray *options = json_object_get_array_member(rules->attributes, name);
    attribute->n_options = json_array_get_length(options);
    for (guint i = 0; i < attribute->n_options; i++) {
        attribute->options[i] =
            name_in_both_languages(rules, json_array_get_string_element(options, i));
    }
    return TRUE;
}

gpointer chf_catalogue_new(const ChfCondition *condition, GError **error) {
    g_autofree Catalogue *self = g_new0(Catalogue, 1);
    self->rules = condition->rules;
    g_autoptr(GList) names =
        g_list_sort(json_object_get_members(self->rules->attributes), (GCompareFunc)strcmp);
    for (GList *name = names; name != NULL; name = name->next) {
        if (!read_attribute(self->rules, name->data, &self->attributes[self->n_attributes++],
                            error)) {
            return NULL;
        }
    }
    chf_bundles_lay_out_fields(self);
    return g_steal_pointer(&self);
}

gboolean chf_catalogue_has(const Catalogue *self, Bundle bundle) {
    for (guint i = 0; i < self->n_attributes; i++) {
        if (option_in(bundle, i) >= self->attributes[i].n_options) {
            return FALSE;
        }
    }
    return TRUE;
}

Bundle chf_catalogue_favourite(const Catalogue *self, Side side) {
    Bundle bundle = 0;
    for (guint i = 0; side == BUYER && i < self->n_attributes; i++) {
        bundle = with_option(bundle, i, self->attributes[i].n_options - 1);
    }
    return bundle;
}

GString *chf_catalogue_append_name(GString *out, const ChfOption *name, gboolean in_chinese) {
    if (in_chinese && name->alias != NULL) {
        g_string_append_printf(out, "%s（%s）", name->alias, name->key);
        return out;
    }
    return g_string_append(out, name->key);
}

const char *chf_catalogue_spell(const Catalogue *self, Bundle bundle, gboolean in_chinese,
                                GString *out) {
    g_string_truncate(out, 0);
    for (guint i = 0; i < self->n_attributes; i++) {
        const Attribute *attribute = &self->attributes[i];
        chf_catalogue_append_name(g_string_append(out, i > 0 ? "; " : ""), &attribute->name,
                                  in_chinese);
        chf_catalogue_append_name(g_string_append_c(out, '='),
                                  &attribute->options[option_in(bundle, i)], in_chinese);
    }
    return out->str;
}
