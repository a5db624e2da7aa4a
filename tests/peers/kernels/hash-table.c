// A hash table with open addressing.
#include <stdio.h>

#define SLOTS 40009
static struct Entry {
  unsigned long key;
  int count;
} entries[SLOTS];

static unsigned long mixed(unsigned long key) {
  key ^= key >> 29;
  key *= 0x9E3779B97F4A7C15ul;
  return key ^ (key >> 32);
}

static struct Entry *find(unsigned long key) {
  unsigned long at = mixed(key) % SLOTS;
  while (entries[at].count > 0 && entries[at].key != key) at = at + 1 == SLOTS ? 0 : at + 1;
  return &entries[at];
}

int main(void) {
  long total = 0;
  for (long i = 0; i < 6000000; i++) {
    unsigned long key = i * i % 49999;
    struct Entry *entry = find(key);
    entry->key = key;
    total += ++entry->count % 10;
  }
  printf("%ld\n", total);
  return 0;
}
