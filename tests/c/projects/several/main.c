#include <stdio.h>

#include "stack.h"
#include <limit.h>

static int calls;
int si = 2;  // A register's name, as is `a0`.

static int count(void) { return ++calls; }

int main(void) {
  struct stack s = {0};
  for (int i = 0; i < LIMIT * FACTOR; i++) s = push(s, twice(i) + count());
  int (*own)(struct stack *) = pop;
  printf("%d %d %d %d %d\n", own(&s), own == popper, calls, pushed, a0(si));
  puts("replaced");
}
