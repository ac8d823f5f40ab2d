#ifndef HOST_BASE_JSON_H
#define HOST_BASE_JSON_H

#include <jansson.h>

/* Any bytes as a JSON string, made printable(). Jansson itself refuses what is not UTF-8. */
json_t *printable_json(const char *text);

#endif
