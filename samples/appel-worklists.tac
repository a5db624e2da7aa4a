# Appel's worklists: the sum of
# the squares from 1 to n. r3 must
# be preserved, so s saves it, and
# is the cheapest to spill.
registers: r1 r2 r3
       s := r3
       n := r1
       sum := 0
       i := n
loop:  sq := i * i
       sum := sum + sq
       i := i - 1
       if i > 0 goto loop
       r1 := sum
       r3 := s
live-out: r1 r3
