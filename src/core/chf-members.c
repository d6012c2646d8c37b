#include "core/chf-members.h"

#include "core/chf-error.h"

gboolean chf_members_check(const ChfParam *members, JsonNode *value, const char *path,
                           const char *if_missing, GError **error) {
    JsonObject *object = chf_param_object(value, path, error);
    for (const ChfParam *member = members; object != NULL && member->key != NULL; member++) {
        JsonNode *given = json_object_get_member(object, member->key);
        g_autofree char *inner = chf_path_join(path, member->key);
        if (given == NULL) {
            return chf_refuse_key(error, inner, "%s", if_missing);
        }
        if (!chf_param_check(member, given, inner, error)) {
            return FALSE;
        }
    }
    return object != NULL;
}
