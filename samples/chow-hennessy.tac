# Each loop is one register short.
# Chaitin spills a, b and c, which
# are cheap. Chow and Hennessy see
# that x alone spans all three.
registers: 3
       x := 3
       s := 9
       a := s + x
one:   i := s * 2
       s := s + i
       if s < 50 goto one
       b := a + x
two:   i := s * 3
       s := s + i
       if s < 500 goto two
       c := b + 1
three: i := s * 4
       s := s + i
       if s < 5000 goto three
       print s, c, x
