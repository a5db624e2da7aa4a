// The shortest paths between all pairs, after Floyd and Warshall.
#include <stdio.h>
#include <stdlib.h>

static void shorten(int n, int *length) {
  for (int k = 0; k < n; k++)
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++)
        if (length[i * n + k] + length[k * n + j] < length[i * n + j])
          length[i * n + j] = length[i * n + k] + length[k * n + j];
}

int main(int argc, char **argv) {
  int n = argc > 1 ? atoi(argv[1]) : 400;
  int *length = malloc(n * n * sizeof(int));
  for (int i = 0; i < n * n; i++) length[i] = 1 + (i * 37L + i / n * 101) % 997;
  shorten(n, length);
  long total = 0;
  for (int i = 0; i < n * n; i++) total += length[i];
  printf("%ld\n", total);
  free(length);
  return 0;
}
