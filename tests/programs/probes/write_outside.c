#include "prelude.h"
int main(void) { return report(creat(ROOT "/open/planted", 0666) >= 0); }
