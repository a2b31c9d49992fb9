#include "prelude.h"
int main(void) { return report(unshare(CLONE_NEWUSER) == 0); }
