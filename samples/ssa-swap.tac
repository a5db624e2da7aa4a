# The swap problem. Once the
# copies are propagated, the
# phis of a and b read each
# other, so they have to become
# one parallel copy.
      a := 1
      b := 2
      n := 3
L1:   print a, b
      t := a
      a := b
      b := t
      n := n - 1
      if n > 0 goto L1
