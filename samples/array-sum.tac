# Strength reduction: summing
# 100 elements of four bytes.
# The multiply leaves the loop,
# and then the counter goes too.
      i := 0
      s := 0
B1:   if i < 100 goto B2 else B3
B2:   t1 := i * 4
      t2 := t1 + a
      v := M[t2]
      s := s + v
      i := i + 1
      goto B1
B3:   return s
