#include "prelude.h"
int main(void) { return report(readable(ROOT "/app/class/read_answer/main.c")); }
