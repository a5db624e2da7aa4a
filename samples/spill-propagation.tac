# a and c spill. b only carries a
# value from one to the other, so
# spilling it too is free: all
# three then share one slot.
registers: 2
       a := 5
       s := 0
       i := 3
one:   s := s + i
       i := i - 1
       if i > 0 goto one
       b := a
       print s
       c := b
       i := 4
two:   s := s + i
       i := i - 1
       if i > 0 goto two
       s := s + c
       print s
