// A cyclic redundancy check, bit by bit and by table.
#include <stdio.h>

static unsigned table[256];
static unsigned char bytes[1 << 16];

static unsigned shifted(unsigned crc) {
  for (int bit = 0; bit < 8; bit++) crc = crc & 1 ? (crc >> 1) ^ 0xEDB88320u : crc >> 1;
  return crc;
}

int main(void) {
  for (unsigned i = 0; i < 256; i++) table[i] = shifted(i);
  for (int i = 0; i < 1 << 16; i++) bytes[i] = i * 31 + (i >> 7);
  unsigned crc = ~0u;
  for (int round = 0; round < 40; round++) {
    for (int i = 0; i < 1 << 16; i++) crc = shifted(crc ^ bytes[i]);
    for (int i = 0; i < 1 << 16; i++) crc = table[(crc ^ bytes[i]) & 255] ^ (crc >> 8);
  }
  printf("%u\n", crc);
  return 0;
}
