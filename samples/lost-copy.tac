# Leaving SSA with no copy lost.
# x2 is read after the loop, so
# its copy goes on the back edge.
# x2 and x3 interfere: that move
# is CONSTRAINED.
init: x1 := 1
loop: x2 := φ(x1, x3)
      x3 := x2 * 2
      if x3 < 100 goto loop
      print x2
