// Each actor looks for a cube root of 1 by Newton's method, from its own point of the complex
// plane. It stabilizes when it has arrived, and dies if it falls on 0, where there is no slope.

// Multiplying by the complex number z, as a matrix.
mat2 times(vec2 z) {
  return mat2(z.x, -z.y, z.y, z.x);
}

actor Seeker(vec2 start) {
  vec2 z = start;
  int steps = 0;

  update {
    vec2 square = times(z) * z;
    vec2 error = times(z) * square - vec2(1, 0);
    if (length(error) < 1e-9) stabilize;
    if (dot(square, square) == 0) die;
    z -= transpose(times(square)) * error / (3 * dot(square, square));
    steps++;
  }

  stabilize {
    if (fabs(z.y) < 1e-6) z.y = 0;
  }
}

initially {
  for (int x = -1; x <= 1; x++)
    for (int y = -1; y <= 1; y++)
      new Seeker(vec2(x, y));
}
