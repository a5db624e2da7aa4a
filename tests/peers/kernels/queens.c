// Counts the ways to place eleven queens.
#include <stdio.h>

#define N 11
static char column[N], rising[2 * N], falling[2 * N];

static int place(int row) {
  if (row == N) return 1;
  int ways = 0;
  for (int c = 0; c < N; c++) {
    if (column[c] || rising[row + c] || falling[row - c + N]) continue;
    column[c] = rising[row + c] = falling[row - c + N] = 1;
    ways += place(row + 1);
    column[c] = rising[row + c] = falling[row - c + N] = 0;
  }
  return ways;
}

int main(void) {
  int ways = 0;
  for (int round = 0; round < 5; round++) ways += place(0);
  printf("%d\n", ways);
  return 0;
}
