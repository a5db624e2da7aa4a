// An interpreter for a stack machine, which sums the squares below a bound.
#include <stdio.h>

enum { PUSH, GET, SET, ADD, MUL, MOD, LESS, JUMP_IF, HALT };

static long run(const int *code) {
  long stack[16], variables[2] = {0, 0};
  int top = 0;
  for (int pc = 0;;) {
    switch (code[pc++]) {
      case PUSH: stack[top++] = code[pc++]; break;
      case GET: stack[top++] = variables[code[pc++]]; break;
      case SET: variables[code[pc++]] = stack[--top]; break;
      case ADD: top--, stack[top - 1] += stack[top]; break;
      case MUL: top--, stack[top - 1] *= stack[top]; break;
      case MOD: top--, stack[top - 1] %= stack[top]; break;
      case LESS: top--, stack[top - 1] = stack[top - 1] < stack[top]; break;
      case JUMP_IF: pc = stack[--top] ? code[pc] : pc + 1; break;
      default: return variables[1];
    }
  }
}

int program[] = {GET, 0, GET, 0, MUL, GET, 1, ADD, PUSH, 1000003, MOD, SET, 1,
                 GET, 0, PUSH, 1, ADD, SET, 0, GET, 0, PUSH, 2500000, LESS, JUMP_IF, 0, HALT};

int main(void) {
  printf("%ld\n", run(program));
  return 0;
}
