# x ranks below y only because it
# has more neighbours. Counting its
# moves to r1 keeps it there, and y,
# which costs less, spills instead.
registers: r1 r2 r3
       x := r1
       s := r2 + r3
       y := s + 1
       i := 3
loop:  s := s + i
       i := i - 1
       if i > 0 goto loop
       s := s + y
       s := s * x
       print s
       r1 := x
live-out: r1
