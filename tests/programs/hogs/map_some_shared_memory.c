#include "prelude.h"
int main(void) {
    int file = open("/dev/shm", O_TMPFILE | O_RDWR, 0600);
    if (ftruncate(file, 60 * MIB) == 0) memset(mmap(0, 60 * MIB, PROT_WRITE, MAP_SHARED, file, 0), 1, 60 * MIB);
    usleep(100000);
    return report(0);
}
