#include "prelude.h"
int main(void) { return report(fallocate(creat("big", 0600), FALLOC_FL_KEEP_SIZE, 0, MIB) == 0); }
