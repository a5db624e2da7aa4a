// Quicksort, with insertion sort for short runs.
#include <stdio.h>

#define N 200000
static int items[N];
static unsigned state = 1;

static unsigned next(void) { return state = state * 1664525u + 1013904223u; }
static void swap(int *x, int *y) {
  int old = *x;
  *x = *y;
  *y = old;
}

static void sort(int *v, int n) {
  if (n < 12) {
    for (int i = 1; i < n; i++) {
      int item = v[i], j = i;
      for (; j > 0 && v[j - 1] > item; j--) v[j] = v[j - 1];
      v[j] = item;
    }
    return;
  }
  int pivot = v[n / 2], i = 0, j = n - 1;
  while (i <= j) {
    while (v[i] < pivot) i++;
    while (v[j] > pivot) j--;
    if (i <= j) swap(&v[i++], &v[j--]);
  }
  sort(v, j + 1);
  sort(v + i, n - i);
}

int main(void) {
  long total = 0;
  for (int round = 0; round < 4; round++) {
    for (int i = 0; i < N; i++) items[i] = next() >> 8;
    sort(items, N);
    total += items[N / 3];
  }
  printf("%ld\n", total);
  return 0;
}
