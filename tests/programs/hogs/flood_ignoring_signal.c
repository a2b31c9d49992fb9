#include "prelude.h"
int main(void) { signal(SIGXFSZ, SIG_IGN); fill(1, 100); return 0; }
