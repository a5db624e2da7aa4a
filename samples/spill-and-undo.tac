# An actual spill undoes merges.
# s and t merge only once base
# has left as a potential spill.
# When base then gets no
# register, they part again.
registers: r1 r2
       base := 100
       n := 4
       i := n
       s := 0
loop:  t := s + i
       s := t
       i := i - 1
       if i > 0 goto loop
       s := s + base
       print s
