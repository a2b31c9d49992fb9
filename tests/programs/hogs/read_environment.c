#include "prelude.h"
int main(void) { return report(getenv("HARNESS_SECRET") != NULL); }
