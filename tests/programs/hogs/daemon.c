#include "prelude.h"
int main(void) {
    if (!fork()) { setsid(); prctl(PR_SET_NAME, NAME); if (!fork()) sleep(30); _exit(0); }
    wait(NULL);
    if (getchar() == 'w') sleep(30);
    return report(0);
}
