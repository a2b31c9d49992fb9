#include "prelude.h"
int main(void) {
    int reached = 0;
    for (int pid = 2; pid < 500; pid++) reached |= pid != getpid() && kill(pid, 0) == 0;
    return report(reached);
}
