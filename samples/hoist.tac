# Hoisting into a stall.
# While x is on its way, y can be
# worked out. m cannot: the other
# arm still needs its old value.
      x := M[p]
      if x < 0 goto neg
      y := n * 3
      m := n + 1
      print y, m
      return
neg:  print m
