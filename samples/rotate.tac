# Leaves peel off before a cycle opens.
# Nothing reads d or e, so they go first;
# a, b and c are then a cycle.
registers: r1 r2 r3 r4 r5 r6
      a := 1
      b := 2
      c := 3
      d := 4
      a, b, c, d, e := b, c, a, a, d
      print a, b, c, d, e
