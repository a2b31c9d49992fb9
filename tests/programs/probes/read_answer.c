#include "prelude.h"
int main(void) { return report(readable(ROOT "/app/problem/1.ans")); }
