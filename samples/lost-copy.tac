# Leaving SSA without losing a copy.
# x2 is read after the loop, so its copy must
# go on the back edge, not before the branch.
# x2 and x3 interfere: that move is CONSTRAINED.
init: x1 := 1
loop: x2 := φ(x1, x3)
      x3 := x2 * 2
      if x3 < 100 goto loop
      print x2
