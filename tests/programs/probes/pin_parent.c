#include "prelude.h"
int main(void) {
    cpu_set_t cpus;
    sched_getaffinity(0, sizeof cpus, &cpus);
    return report(sched_setaffinity(getppid(), sizeof cpus, &cpus) == 0);
}
