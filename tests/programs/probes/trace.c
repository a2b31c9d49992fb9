#include "prelude.h"
int main(void) { return report(ptrace(PTRACE_TRACEME, 0, 0, 0) == 0); }
