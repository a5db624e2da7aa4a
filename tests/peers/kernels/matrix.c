// A product of two matrices of doubles.
#include <stdio.h>

#define N 200
static double a[N][N], b[N][N], c[N][N];

static void multiply(void) {
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++) {
      double sum = 0;
      for (int k = 0; k < N; k++) sum += a[i][k] * b[k][j];
      c[i][j] = sum;
    }
}

int main(void) {
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++) a[i][j] = (i + j) % 7, b[i][j] = (i * j) % 5;
  double total = 0;
  for (int round = 0; round < 12; round++) {
    multiply();
    total += c[round][round + 1];
    a[round][round] += 1;
  }
  printf("%.0f\n", total);
  return 0;
}
