# A swap needs a temporary.
# Either move, made first, would destroy
# the value that the other has to read.
      a := 1
      b := 2
      a, b := b, a
      print a, b
