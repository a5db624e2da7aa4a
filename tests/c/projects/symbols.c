// Names that an assembler, or the run-time library, has a use for too.
#include <stdio.h>

int a0 = 1, si = 2, rax = 3, ptr = 4, fault = 5, buffer = 6;
int t0(void) { return 7; }
int offset(void) { return 8; }
static int put(int n) { return n / fault; }

int main(void) {
  int (*chosen)(void) = a0 ? offset : t0;
  printf("%d %d %d %d %d %d %d\n", a0, si, rax, ptr, put(buffer), t0(), chosen());
}
