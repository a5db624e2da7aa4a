# Linear scan spills what ends
# last, however busy: here sum,
# which the loop needs. Colouring
# spills base, which it does not.
registers: r1 r2 r3
       sum := 0
       base := 100
       i := 9
loop:  t := i * i
       sum := sum + t
       i := i - 1
       if i > 0 goto loop
       print base
       print sum
