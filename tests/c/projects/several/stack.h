#pragma once

struct stack {
  int size, values[8];
};

extern int pushed, (*popper)(struct stack*);

struct stack push(struct stack s, int value);
int pop(struct stack* s);
int a0(int n);

static inline int twice(int n) { return 2 * n; }
