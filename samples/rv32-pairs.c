// On rv32 a double takes an
// even and an odd register.
// x arrives in a1 and a2,
// which are no such pair.
#include <stdio.h>

double root(int steps, double x) {
  double guess = x;
  for (int i = 0; i < steps; i++)
    guess = (guess + x / guess) / 2;
  return guess;
}

int main(void) {
  printf("%.15f\n", root(6, 2));
  return 0;
}
