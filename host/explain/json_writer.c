#include "host/explain/json_writer.h"

#define MOST_EXACT 1e15 /* a double holds every whole number up to here */

static void put(struct json_writer *json, char byte) {
    json->write(json->context, &byte, 1);
}

static void put_quoted(struct json_writer *json, const char *text) {
    put(json, '"');
    for (; *text; text++) {
        if (*text == '"' || *text == '\\') {
            put(json, '\\');
        }
        put(json, *text);
    }
    put(json, '"');
}

static void put_integer(struct json_writer *json, int64_t value) {
    char digits[20];
    size_t start = sizeof digits;
    if (value < 0) {
        put(json, '-');
    }
    for (uint64_t rest = (uint64_t)(value < 0 ? -value : value); rest || start == sizeof digits;
         rest /= 10) {
        digits[--start] = (char)('0' + rest % 10);
    }
    json->write(json->context, digits + start, sizeof digits - start);
}

static void begin_value(struct json_writer *json, const char *key) {
    if (json->after_value) {
        put(json, ',');
    }
    if (key) {
        put_quoted(json, key);
        put(json, ':');
    }
    json->after_value = true;
}

void emit_open(struct json_writer *json, const char *key, char bracket) {
    begin_value(json, key);
    put(json, bracket);
    json->after_value = false;
}

void emit_close(struct json_writer *json, char bracket) {
    put(json, bracket);
    json->after_value = true;
}

void emit_word(struct json_writer *json, const char *key, const char *word) {
    begin_value(json, key);
    for (; *word; word++) {
        put(json, *word);
    }
}

void emit_text(struct json_writer *json, const char *key, const char *text) {
    begin_value(json, key);
    put_quoted(json, text);
}

void emit_integer(struct json_writer *json, const char *key, int64_t value) {
    begin_value(json, key);
    put_integer(json, value);
}

/* As a whole number and a power of ten, such as 25e-2. */
void emit_real(struct json_writer *json, const char *key, double value, int places) {
    int exponent = 0;
    for (; exponent > -places && __builtin_fabs(value) * 10 < MOST_EXACT; exponent--) {
        value *= 10;
    }
    for (; exponent < -places || __builtin_fabs(value) >= MOST_EXACT; exponent++) {
        value /= 10;
    }
    int64_t whole = (int64_t)(value < 0 ? value - 0.5 : value + 0.5);
    for (; whole % 10 == 0 && exponent < 0; exponent++) {
        whole /= 10;
    }
    emit_integer(json, key, whole);
    if (exponent != 0) {
        put(json, 'e');
        put_integer(json, exponent);
    }
}
