#include "prelude.h"
int main(void) {
    int was_left = unlink("/dev/shm/" NAME) == 0;
    if (!was_left) open("/dev/shm/" NAME, O_CREAT | O_WRONLY, 0600);
    return report(was_left);
}
