# a spills in round 1, and its copy
# b only in round 2. If a's slot
# still has a node then, b can move
# into it, and the copy vanishes.
registers: 2
       a := 5
       v := 6
       w := 7
       s := 0
       i := 3
loop:  s := s + i
       i := i - 1
       if i > 0 goto loop
       print s
       b := a
       t := v * w
       print t
       t := b + 1
       t := t * b
       print t
