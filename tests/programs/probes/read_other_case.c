#include "prelude.h"
int main(void) { return report(readable(ROOT "/app/problem/2.in")); }
