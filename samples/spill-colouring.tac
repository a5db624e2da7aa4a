# a, b and c spill. c is written
# after a is last read, so those
# two can share a slot: the frame
# is two words, not three.
registers: 2
       a := 5
       b := 6
       s := 0
       i := 3
one:   s := s + i
       i := i - 1
       if i > 0 goto one
       c := s * a
       i := 4
two:   s := s + i
       i := i - 1
       if i > 0 goto two
       print s, b, c
