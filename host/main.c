#include "host/base/text.h"

int main(void) {
    say("no commands yet");
    return 2;
}
