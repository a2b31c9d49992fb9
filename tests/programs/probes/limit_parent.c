#include "prelude.h"
int main(void) { struct rlimit none = {0, 0}; return report(prlimit(getppid(), RLIMIT_CORE, &none, NULL) == 0); }
