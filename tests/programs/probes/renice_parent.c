#include "prelude.h"
int main(void) { return report(setpriority(PRIO_PROCESS, getppid(), 19) == 0); }
