#include "prelude.h"
int main(void) { fill(2, 100); return report(0); }
