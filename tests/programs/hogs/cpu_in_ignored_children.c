#include "prelude.h"
int main(void) {
    signal(SIGCHLD, SIG_IGN);
    for (int i = 0; i < 8; i++) { if (!fork()) { spin(100); _exit(0); } wait(NULL); }
    return report(0);
}
