// A rocket bursts at the top of its flight: it makes sparks and dies. A spark stabilizes where it
// lands, unless it burns out first. `*?` is a multiply that stops the program if it overflows.

const double dt = 0.125;
const vec3 gravity = vec3(0, 0, -10);
const mat3 quarterTurn = mat3(0, -1, 0,
                              1,  0, 0,
                              0,  0, 1);

actor Rocket(vec3 launch) {
  vec3 position = vec3(0, 0, 0);
  vec3 velocity = launch;

  update {
    velocity += gravity * dt;
    position += velocity * dt;
    if (velocity.z <= 0) {
      vec3 kick = 4 * normalize(cross(velocity, gravity));
      for (int i = 1; i <= 4; i++) {
        new Spark(position, velocity + kick, i *? 6);
        kick = quarterTurn * kick;
      }
      die;
    }
  }
}

actor Spark(vec3 from, vec3 push, int steps) {
  vec3 position = from;
  vec3 velocity = push;
  int fuel = steps;

  update {
    velocity += gravity * dt;
    position += velocity * dt;
    if (position.z <= 0) stabilize;
    if (--fuel == 0) die;
  }

  stabilize {
    position.z = 0;
    velocity = vec3(0, 0, 0);
  }
}

initially {
  new Rocket(vec3(3, 0, 20));
  new Rocket(vec3(0, -2, 12));
}
