# x spills over the loop, and is
# then read three times. One load
# will do, if its temporary is
# kept for the other two.
registers: 2
       x := 5
       s := 0
       i := 3
loop:  s := s + i
       i := i - 1
       if i > 0 goto loop
       s := s + x
       s := s * x
       s := s - x
       print s
