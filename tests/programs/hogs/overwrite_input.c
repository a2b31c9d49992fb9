#include "prelude.h"
int main(void) { return report(write(open("/proc/self/fd/0", O_WRONLY), "!", 1) == 1); }
