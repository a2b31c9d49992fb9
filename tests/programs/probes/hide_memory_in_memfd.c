#include "prelude.h"
int main(void) { return report(memfd_create("hoard", 0) >= 0); }
