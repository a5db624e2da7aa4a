# The lost-copy problem. Once
# y := x is propagated, two
# versions of x overlap. A copy
# before the branch would
# overwrite the one to print.
      x := 1
L1:   y := x
      x := x + 1
      if x < 4 goto L1
L2:   print y
