# p and q each take an even and an
# odd register. Only q := p can be
# coalesced; a move to or from a
# half is a preference for select.
registers: r0..r3
pairs: p q
       a := 0
       b := 1
       n := 10
       p := a, b
loop:  p.even := p.even + p.odd
       p.odd := p.odd + p.even
       n := n - 1
       if n > 0 goto loop
       q := p
       x, y := q
       print x, y
