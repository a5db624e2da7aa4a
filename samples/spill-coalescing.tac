# a and b both spill, each over a
# loop. With one slot for the two,
# b := a needs no load or store.
registers: 2
       a := 5
       s := 0
       i := 3
one:   s := s + i
       i := i - 1
       if i > 0 goto one
       b := a
       i := 4
two:   s := s + i
       i := i - 1
       if i > 0 goto two
       s := s + b
       print s
