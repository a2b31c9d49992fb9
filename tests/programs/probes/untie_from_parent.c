#include "prelude.h"
int main(void) { return report(prctl(PR_SET_PDEATHSIG, 0) == 0); }
