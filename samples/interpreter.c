// The loop of a small interpreter. Its cases are dense, so its switch becomes a jump table.
#include <stdio.h>

enum { LOAD, ADD, DOUBLE, NEGATE, REPEAT, HALT };

int run(const int *code) {
  int value = 0, count = 0;
  for (int pc = 0;; pc += 2) {
    switch (code[pc]) {
      case LOAD: count = code[pc + 1]; break;
      case ADD: value += code[pc + 1]; break;
      case DOUBLE: value *= 2; break;
      case NEGATE: value = -value; break;
      case REPEAT: if (--count > 0) pc -= code[pc + 1]; break;
      default: return value;
    }
  }
}

int main(void) {
  static const int program[] = {LOAD, 3, ADD, 1, DOUBLE, 0, REPEAT, 6, HALT, 0};
  printf("%d\n", run(program));
  return 0;
}
