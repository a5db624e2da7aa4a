// Nine arguments, an array, and
// values that live across a
// call: each has its place in
// the frame.
#include <stdio.h>

int total(int a, int b, int c, int d, int e, int f, int g, int h, int i) {
  return a + b + c + d + e + f + g + h + i;
}

int caller(int n) {
  int squares[5];
  for (int i = 0; i < 5; i++) squares[i] = i * n;
  return n + total(1, 2, 3, 4, 5, 6, 7, squares[n % 5], n);
}

int main(void) {
  printf("%d\n", caller(7));
  return 0;
}
