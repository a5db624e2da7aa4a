# Something for each pass: a
# copy, constants, a repeated
# sum, an invariant, dead code,
# and a division that must stay.
      w := 4
      size := w * 8
      c := a
L1:   x := c + 1
      y := 1 + a
      q := size / x
      old := n - size
      print y, q
      n := n - 1
      if n > 0 goto L1
