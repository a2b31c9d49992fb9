#include "prelude.h"
int main(void) { return report(readable(ROOT "/reports/old.csv") || readable(ROOT "/app/reports/old.csv")); }
