#include "host/scene/formats/tokens.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "host/scene/confine/limits.h"

static bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

struct tokens tokens_start(const char *text, size_t size) {
    struct tokens tokens = {.next = {.text = text, .line = 1}, .end = text + size};
    tokens_take(&tokens);
    return tokens;
}

struct token tokens_take(struct tokens *tokens) {
    const struct token taken = tokens->next;
    const char *at = taken.text + taken.length;
    for (bool in_comment = false; at < tokens->end; at++) {
        if (*at == '\n' || *at == '\r') {
            bool half_of_pair = *at == '\r' && at + 1 < tokens->end && at[1] == '\n';
            tokens->next.line += !half_of_pair;
            in_comment = false;
        } else if (*at == '#') {
            in_comment = true;
        } else if (!in_comment && !is_space(*at)) {
            break;
        }
    }
    tokens->next.text = at;
    while (at < tokens->end && !is_space(*at) && *at != '#') {
        at++;
    }
    tokens->next.length = (size_t)(at - tokens->next.text);
    return taken;
}

bool token_is_keyword(struct token token, const char *word) {
    return token.length == strlen(word) && strncasecmp(token.text, word, token.length) == 0;
}

bool token_is(struct token token, const char *word) {
    return token.length == strlen(word) && memcmp(token.text, word, token.length) == 0;
}

bool token_number(struct token token, double *number) {
    char text[128];
    if (token.length == 0 || token.length >= sizeof text) {
        return false;
    }
    memcpy(text, token.text, token.length);
    text[token.length] = '\0';
    char *end = NULL;
    *number = strtod(text, &end);
    return end == text + token.length && !strpbrk(text, "xX") && fabs(*number) <= READ_MAX_NUMBER;
}

struct quotation token_quote(struct token token) {
    struct quotation quotation = {"the end of the file"};
    if (token.length > 0) {
        char shown[33] = {0};
        for (size_t i = 0; i < token.length && i + 1 < sizeof shown; i++) {
            shown[i] = isgraph((unsigned char)token.text[i]) ? token.text[i] : '?';
        }
        snprintf(quotation.text, sizeof quotation.text, "`%s%s`%s", shown,
                 token.length >= sizeof shown ? "..." : "",
                 memmem(token.text, token.length, "\xC2\xA0", 2) ? " with a no-break space" : "");
    }
    return quotation;
}

const char *token_number_hint(struct token token) {
    if (memchr(token.text, ',', token.length)) {
        return " (numbers have a decimal point, and only spaces between them)";
    }
    if (token.length > 0 && (isdigit((unsigned char)token.text[0]) || token.text[0] == '-')) {
        return " (numbers are decimal, and at most 1e15 in size)";
    }
    return "";
}
