#include "host/scene/formats/mesh/text.h"

#include <string.h>
#include <strings.h>

#include "host/base/memory.h"

struct text text_start(const char *path, const struct source *source, struct error *error) {
    return (struct text){path, tokens_start(source->bytes, source->size), 1, error};
}

struct token text_take(struct text *text) {
    if (text_goes_on(text)) {
        text->line = text->tokens.next.line;
    }
    return tokens_take(&text->tokens);
}

bool text_goes_on(const struct text *text) {
    return text->tokens.next.length > 0;
}

bool text_line_goes_on(const struct text *text) {
    return text_goes_on(text) && text->tokens.next.line == text->line;
}

void text_skip_line(struct text *text) {
    while (text_line_goes_on(text)) {
        text_take(text);
    }
}

char *text_take_name(struct text *text, const char *extension) {
    char *name = NULL;
    size_t length = 0;
    for (bool ended = false; !ended && text_line_goes_on(text);) {
        const struct token word = text_take(text);
        if (length > 0) {
            *APPEND(name, length) = ' ';
        }
        /* 3ds Max calls its materials "Material #25", where the number is no comment. */
        const char *mark = word.text + word.length + (word.text[word.length] == ' ');
        const size_t digits = *mark == '#' ? strspn(mark + 1, "0123456789") : 0;
        for (const char *at = word.text;
             at < (digits ? mark + 1 + digits : word.text + word.length); at++) {
            if (*at != '"') {
                *APPEND(name, length) = *at;
            }
        }
        const size_t tail = extension ? strlen(extension) : 0;
        ended =
            tail > 0 && length >= tail && strncasecmp(name + length - tail, extension, tail) == 0;
    }
    *APPEND(name, length) = '\0';
    return name;
}

bool text_fail(struct text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const struct error cause = error_of(format, arguments);
    va_end(arguments);
    return fail(text->error, "%s:%u: %s", text->path, text->line, cause.text);
}

bool text_refuse(struct text *text, const char *wanted, struct token found) {
    double number;
    return text_fail(text, "expected %s, but found %s%s", wanted, token_quote(found).text,
                     token_number(found, &number) ? "" : token_number_hint(found));
}

/* Old Windows programs write 1.#IND00, 1.#INF00 or 1.#QNAN0, where the # starts no comment. */
static bool is_windows_nan(struct token token) {
    const char *behind = token.text + token.length;
    return token.length > 0 && behind[-1] == '.' && behind[0] == '#' &&
           strspn(behind + 1, "INDQSAFindqsaf") >= 3;
}

bool text_at_undefined(const struct text *text) {
    const struct token next = text->tokens.next;
    const char *digits = next.text + (next.text[0] == '-' || next.text[0] == '+');
    return text_line_goes_on(text) && (is_windows_nan(next) || strncasecmp(digits, "nan", 3) == 0 ||
                                       strncasecmp(digits, "inf", 3) == 0);
}

bool text_number(struct text *text, const char *wanted, double *number) {
    if (!text_line_goes_on(text)) {
        return text_fail(text, "expected %s, but the line ends", wanted);
    }
    struct token token = text_take(text);
    if (is_windows_nan(token)) {
        token.length += strcspn(token.text + token.length, " \t\r\n");
    }
    return token_number(token, number) || text_refuse(text, wanted, token);
}

bool text_vector(struct text *text, const char *wanted, vec3 *vector) {
    return text_number(text, wanted, &vector->x) && text_number(text, wanted, &vector->y) &&
           text_number(text, wanted, &vector->z);
}
