#include "prelude.h"
int main(void) {
    hold(40);
    for (int i = 0; i < 4; i++) if (!fork()) { usleep(100000); _exit(0); }
    while (wait(NULL) > 0) {}
    return report(0);
}
