// The library, with the input "12 -0x1f 2.5e1 word, and the rest\nsecond line\n7".
#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int byLength(const void *a, const void *b) { return strlen(*(char **)a) - strlen(*(char **)b); }

int main(int argc, char **argv) {
  int n;
  short h;
  float f;
  char word[8], rest[40], line[8], text[] = "one, three;; seven";
  printf("%d", scanf("%d %hi %f %7[a-z],%39[^\n]", &n, &h, &f, word, rest));
  printf(" %d %d %g %s|%s|%d\n", n, h, f, word, rest, getchar());
  ungetc('S', stdin);
  while (fgets(line, sizeof line, stdin)) printf("[%s]", line);
  printf("%d %d\n", feof(stdin) != 0, scanf("%d", &n));

  char **words = NULL, *end;
  n = 0;
  for (char *next = strtok(text, ",; "); next; next = strtok(NULL, ",; ")) {
    words = realloc(words, (n + 1) * sizeof *words);
    words[n++] = strdup(next);
  }
  qsort(words, n, sizeof *words, byLength);
  int (*compare)(const char *, const char *) = strcmp;
  printf("%s %d %s %c\n", words[2], compare(words[0], "one"), strstr(words[1], "re"), toupper('a'));

  long long wide = strtoll(" -99999999999 left", &end, 10);
  printf("%lld%s %d", wide, end, errno);
  strtol("99999999999999999999", NULL, 0);
  printf(" %d %g %d\n", errno == ERANGE, strtod("1.25e+x", &end), atoi("42a"));
  double d;
  printf("%d", sscanf("3:0.5", "%d:%lf", &n, &d));
  printf(" %d %s", snprintf(line, 5, "%d|%5.2f", n, d), line);
  srand(7);
  int first = rand();
  fprintf(stdout, " %d %d %g %g %hhu\n", first, rand(), round(-2.5), ceil(0.2), 300);
  for (int i = 1; i < argc; i++) puts(argv[i]);
  return argv[argc] != NULL;
}
