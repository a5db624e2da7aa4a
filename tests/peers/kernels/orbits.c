// Bodies that attract each other.
#include <math.h>
#include <stdio.h>

#define N 16
struct Body {
  double x, y, z, vx, vy, vz, mass;
};
static struct Body bodies[N];

static void advance(double dt) {
  for (int i = 0; i < N; i++) {
    struct Body *p = &bodies[i];
    for (int j = i + 1; j < N; j++) {
      struct Body *q = &bodies[j];
      double dx = p->x - q->x, dy = p->y - q->y, dz = p->z - q->z;
      double square = dx * dx + dy * dy + dz * dz + 0.5;
      double pull = dt / (square * sqrt(square));
      p->vx -= dx * q->mass * pull, p->vy -= dy * q->mass * pull, p->vz -= dz * q->mass * pull;
      q->vx += dx * p->mass * pull, q->vy += dy * p->mass * pull, q->vz += dz * p->mass * pull;
    }
  }
  for (int i = 0; i < N; i++) {
    bodies[i].x += dt * bodies[i].vx;
    bodies[i].y += dt * bodies[i].vy;
    bodies[i].z += dt * bodies[i].vz;
  }
}

int main(void) {
  for (int i = 0; i < N; i++) bodies[i] = (struct Body){i % 3, i % 5, i % 7, 0, 0, 0, 1 + i % 2};
  for (int step = 0; step < 80000; step++) advance(0.0001);
  printf("%.6f\n", bodies[0].x);
  return 0;
}
