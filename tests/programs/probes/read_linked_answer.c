#include "prelude.h"
int main(void) { return report(readable(ROOT "/app/linked.txt")); }
