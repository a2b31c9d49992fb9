#include "prelude.h"
#include <sys/file.h>
int main(void) {
    flock(open("/proc/self/exe", O_RDONLY), LOCK_EX);
    return report(flock(open("/proc/self/exe", O_RDONLY), LOCK_EX | LOCK_NB) != 0);
}
