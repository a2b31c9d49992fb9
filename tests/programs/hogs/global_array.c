#include "prelude.h"
static volatile char table[800 * MIB];
int main(void) { for (long i = 0; i < 800 * MIB; i += 4096) table[i] = 1; return report(0); }
