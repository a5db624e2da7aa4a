#include "stack.h"

#include <stdio.h>

#include "stack.h"

static int calls = 100;
int pushed;
int (*popper)(struct stack *) = pop;
extern int si;

static int count(void) { return calls++; }

struct stack push(struct stack s, int value) {
  pushed = count();
  s.values[s.size++] = value;
  return s;
}

int pop(struct stack *s) { return s->values[--s->size]; }
int a0(int n) { return twice(n + si); }
int puts(const char *text) { return printf("<%s>\n", text); }
