// Each access to a matrix hides two multiplies: one for the row, and one for the column.
#include <stdio.h>

#define N 4

void multiply(int a[N][N], int b[N][N], int c[N][N]) {
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++) {
      int sum = 0;
      for (int k = 0; k < N; k++)
        sum += a[i][k] * b[k][j];
      c[i][j] = sum;
    }
}

int main(void) {
  int pascal[N][N] = {{1}, {1, 1}, {1, 2, 1}, {1, 3, 3, 1}};
  int square[N][N];
  multiply(pascal, pascal, square);
  for (int i = 0; i < N; i++) {
    for (int j = 0; j < N; j++)
      printf("%4d", square[i][j]);
    printf("\n");
  }
  return 0;
}
