// A binary search tree, built by a loop and walked by recursion.
#include <stdio.h>

#define N 20000
static struct Node {
  int key;
  struct Node *left, *right;
} nodes[N];

static int depth(const struct Node *node) {
  if (!node) return 0;
  int left = depth(node->left), right = depth(node->right);
  return 1 + (left > right ? left : right);
}

static long sum(const struct Node *node) {
  return node ? node->key + sum(node->left) + sum(node->right) : 0;
}

int main(void) {
  unsigned state = 3;
  long total = 0;
  for (int round = 0; round < 25; round++) {
    struct Node *root = 0;
    for (int i = 0; i < N; i++) {
      state = state * 22695477u + 1;
      nodes[i] = (struct Node){state >> 12, 0, 0};
      struct Node **link = &root;
      while (*link) link = nodes[i].key < (*link)->key ? &(*link)->left : &(*link)->right;
      *link = &nodes[i];
    }
    total += depth(root) + sum(root);
  }
  printf("%ld\n", total);
  return 0;
}
