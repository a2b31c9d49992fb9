#include "prelude.h"
int main(void) {
    fill(open("/dev/shm", O_TMPFILE | O_WRONLY, 0600), 60);
    hold(60);
    sleep(1);
    return report(0);
}
