# K is 3, and four values live
# through the inner loop. `scale`
# is a constant: it needs no slot,
# and is made again where used.
registers: 3
       scale := 7
       s := 0
       n := 5
outer: i := n + 1
inner: s := s + i
       i := i - 1
       if i > 0 goto inner
       s := s * scale
       n := n - 1
       if n > 0 goto outer
       print s
