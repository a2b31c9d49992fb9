#include "prelude.h"
int main(void) { return report(readable(ROOT "/private.txt")); }
