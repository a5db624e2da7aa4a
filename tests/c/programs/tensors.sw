const mat3 a = mat3(1, 2, 3, 4, 5, 6, 7, 8, 10);
vec3 path[3] = {vec3(1, 2, 3)};
void show(vec3 v) { printf("<%g %g %g>", v.x, v[1], v.z); }
mat3 both(mat3 m, mat3 n) { return m * n - n * m; }
vec3 halve(vec3 v, int times) { return times ? halve(v / 2, times - 1) + vec3(0, 0, 0) : v; }
int main(void) {
  vec3 u = path[0], v = vec3(4, -5, 6), zero;
  show(u + v); show(-u); show(2 * u - v * 0.5); show(cross(u, v)); show(a * u); show(zero);
  printf(" %g %g %g\n", dot(u, v), length(vec2(3, 4)), normalize(vec2(3, 4)).y);
  show((a * a)[1]); show(transpose(a)[2]); show(both(a, mat3(u, v, u))[0]);
  show(halve(u, 1) + halve(v, 2));
  mat3 m = a;
  m[2][0] += 1; m[0] = v; m[0].y--;
  for (int i = 0; i < 3; i++) { vec3 t = u; u = v; v = t; path[i].z += u.x; }
  vec3 *p = &zero;
  *p = m[0] + m[2];
  show(zero); show(u); show(path[0] + path[1] + path[2]);
}
