// Functions with `...`, and structs by value.
#include <stdarg.h>
#include <stdio.h>

struct pair { int a, b; };
struct mixed { double d; char c; };
struct large { long long n[5]; };

double total(double scale, const char *kinds, ...) {
  va_list list, again;
  va_start(list, kinds);
  va_copy(again, list);
  double sum = va_arg(again, int);
  for (; *kinds; kinds++) {
    switch (*kinds) {
      case 'i': sum += va_arg(list, int); break;
      case 'u': sum += va_arg(list, unsigned); break;
      case 'l': sum += va_arg(list, long long); break;
      case 'd': sum += va_arg(list, double); break;
      case 'p': sum += va_arg(list, struct pair).b; break;
      case 'm': {
        struct mixed m = va_arg(list, struct mixed);
        sum += m.d * m.c;
        break;
      }
      case 'L': sum += va_arg(list, struct large).n[4];
    }
    sum *= scale;
  }
  va_end(again);
  va_end(list);
  return sum;
}

void say(const char *format, ...) {
  char line[40];
  va_list list;
  va_start(list, format);
  vsnprintf(line, sizeof line, format, list);
  va_end(list);
  puts(line);
}

struct mixed swap(struct pair p, struct mixed m) { return (struct mixed){p.a + m.c, p.b + m.d}; }
struct large twice(struct large l) {
  for (int i = 0; i < 5; i++) l.n[i] *= 2;
  return l;
}

int main(void) {
  struct pair p = {1, 2};
  struct mixed m = {0.5, 6};
  struct large l = {{1, 2, 3, 4, 5}};
  say("%g", total(1.5, "iuldpmL", -1, 4000000000u, 1LL << 40, 2.5f, p, m, l));
  say("%g", total(0.5, "idddddddddmipimi", 1, 1., 2., 3., 4., 5., 6., 7., 8., 9., m, 2, p, 3, m, 4));
  say("%d %s %.2f %lld %c, and far more than fits in the line", 1, "two", 3.0, 4LL, '5');
  int (*print)(const char *, ...) = printf;
  m = swap(p, m);
  print("%g %d %lld %lld\n", m.d, m.c, twice(twice(l)).n[3], l.n[3]);
}
