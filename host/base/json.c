#include "host/base/json.h"

#include "host/base/text.h"
#include <stdlib.h>

json_t *printable_json(const char *text) {
    char *safe = printable(text);
    json_t *string = json_string(safe);
    free(safe);
    return string;
}
