# Liveness takes several sweeps.
# The first comes to the jump
# before it knows what the top
# of the loop needs.
      s := 0
      i := 1
loop: t := i * i
      s := s + t
      i := i + 1
      if i <= n goto loop
      print s
