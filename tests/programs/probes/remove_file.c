#include "prelude.h"
int main(void) { return report(unlink(ROOT "/open/removable") == 0); }
