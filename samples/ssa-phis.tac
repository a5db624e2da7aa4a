# Where phis go. The phi for n
# in B4 is an assignment too, so
# B1 needs one as well. h needs
# none: it is dead by then.
      n := 27
      k := 0
B1:   h := n / 2
      if n & 1 goto B3
B2:   n := h
      goto B4
B3:   n := n * 3 + 1
B4:   k := k + 1
      if n > 1 goto B1
B5:   print k
