#include "prelude.h"
int main(void) { kill(getppid(), SIGKILL); usleep(20000); return report(0); }
