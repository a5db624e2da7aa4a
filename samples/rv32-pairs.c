// On rv32 a double takes an
// even and an odd register.
// x arrives in a1 and a2,
// which are no such pair.
#include <stdio.h>

double power(int n, double x) {
  double result = x;
  while (--n > 0) result *= x;
  return result;
}

int main(void) {
  printf("%.12f\n", power(10, 1.1));
  return 0;
}
