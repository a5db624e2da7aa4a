#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <ctype.h>

typedef long Row[3];
typedef enum { RED, GREEN = 5, BLUE } Colour;

int table[2][3] = {{1, 2}, {4, 5, 6}};
int flat[][2] = {1, 2, 3, 4, 5};
int *middle = &table[1][1];
const char *names[] = {"zero", "one", 0, "three" + 2};
char words[3][6] = {"ab", "cde", {'f'}};
double weights[4] = {0.5, -1, 2};
char title[20] = "tab\t\"q\" \\ #1, (x)";
extern int later[];
int later[BLUE];

void swap(int *a, int *b) { int t = *a; *a = *b; *b = t; }
int twice(int n) { int *p = &n; *p *= 2; return n; }

void quicksort(int a[], int low, int high) {
  if (low >= high) return;
  int pivot = a[high], i = low;
  for (int j = low; j < high; ++j)
    if (a[j] < pivot) swap(&a[i++], a + j);
  swap(a + i, &a[high]);
  quicksort(a, low, i - 1);
  quicksort(a, i + 1, high);
}

double trace(int n, double m[n][n]) {
  double sum = 0;
  for (int i = 0; i < n; i++) sum += m[i][i];
  return sum;
}

long variable(int n) {
  long total = 0;
  for (int size = 1; size <= n; size++) {
    double m[size][size];
    if (size == 2) continue;
    for (int i = 0; i < size; i++)
      for (int j = 0; j < size; j++) m[i][j] = i * size + j;
    total += trace(size, m) + sizeof m / sizeof m[0];
    if (total > 100) return total;
  }
  return -total;
}

void reverse(char *s) {
  for (char *e = s + strlen(s) - 1; s < e; s++, e--) { char t = *s; *s = *e; *e = t; }
}

int main(void) {
  int a[] = {5, -3, 9, 0, 7, 7, 1};
  int n = sizeof(a) / sizeof(a[0]);
  quicksort(a, 0, n - 1);
  for (int *p = a; p != a + n; ++p) printf("%d ", *p);
  int *p = a + 4, **pp = &p;
  *p++ += 100;
  (*pp)[-2]--;
  printf("%ld ", p - a);
  printf("%d %d %d %d\n", a[4], 3[a], *--*pp, twice(21));
  printf("%d %d %d %d %zu\n", table[0][2], *middle, middle[1], flat[2][0] + flat[2][1], sizeof flat / sizeof *flat);
  printf("%s %d %s %s%s%s %g %s %d\n", names[1], !names[2], names[3], words[0], words[1], words[2], weights[2] + weights[3], title, later[GREEN]);

  for (int round = 0; round < 2; round++) {
    long sparse[40] = {1, 2};
    Row rows[2] = {{7}, {8, 9}};
    char text[32] = "stressed";
    printf("%ld %ld %d ", sparse[39] + sparse[1], rows[0][2] + (*(rows + 1))[1], text[31]);
    sparse[39] = rows[0][2] = text[31] = 1;
    reverse(text);
    text[0] = toupper(text[0]);
    puts(strcat(text, "!"));
  }

  int **grid = (int **)malloc(3 * sizeof(int *));
  for (int i = 0; i < 3; i++) grid[i] = calloc(4, sizeof **grid);
  grid[2][3] = 11;
  memcpy(grid[0], grid[2], 4 * sizeof(int));
  memset(grid[1], -1, 4 * sizeof(int));
  printf("%d %d %d\n", grid[0][3], grid[1][2], grid[2][0]);
  for (int i = 0; i < 3; i++) free(grid[i]);
  free(grid);
  free(NULL);

  int (*cells)[n] = malloc(sizeof(int[2][n]));
  cells[1][n - 1] = 4;
  printf("%d %ld %ld\n", ((int *)cells)[2 * n - 1], variable(3), variable(9));
  free(cells);

  char copy[8];
  strcpy(copy, " -42x");
  memmove(copy + 1, copy, 6);
  Colour colour = BLUE;
  printf("%d %d %d %d %c %d\n", atoi(copy), strcmp(copy, "a") < 0, abs(-3), colour, "abc"[1], !!isdigit(copy[3]) + !!isalpha('_') + !!isspace('\t'));
  return 0;
}
