#include "prelude.h"
int main(void) {
    for (int i = 0; i < 4; i++) fill(open("/dev/shm", O_TMPFILE | O_WRONLY, 0600), 50);
    usleep(200000);
    return report(0);
}
