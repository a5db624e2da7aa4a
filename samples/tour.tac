# A tour: x to the power n, times scale.
# Four values live through the loop, K is 3,
# so one of them must go to memory.
registers: r1 r2 r3
       x := r1
       n := r2
       scale := r3
       p := 1
loop:  q := p * x
       p := q
       n := n - 1
       if n > 0 goto loop
       y := p * scale
       r1 := y
live-out: r1
