// The game of life, on a torus.
#include <stdio.h>

#define N 96
static unsigned char worlds[2][N][N];

static int neighbours(unsigned char world[N][N], int row, int column) {
  int count = -world[row][column];
  for (int i = -1; i <= 1; i++)
    for (int j = -1; j <= 1; j++) count += world[(row + i + N) % N][(column + j + N) % N];
  return count;
}

int main(void) {
  for (int i = 0; i < N * N; i++) worlds[0][i / N][i % N] = i * i / 7 % 3 == 0;
  long alive = 0;
  for (int step = 0; step < 400; step++)
    for (int row = 0; row < N; row++)
      for (int column = 0; column < N; column++) {
        int count = neighbours(worlds[step % 2], row, column);
        int lives = count == 3 || (count == 2 && worlds[step % 2][row][column]);
        worlds[1 - step % 2][row][column] = lives;
        alive += lives;
      }
  printf("%ld\n", alive);
  return 0;
}
