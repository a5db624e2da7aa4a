# An actual spill undoes the merges on the trail.
# The moves can merge only once base has left the
# graph as a potential spill. When base then gets
# no register, they are undone, newest first.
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
