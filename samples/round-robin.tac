# First-fit gives a, c and e one
# register, which ties the loads
# in order. Round-robin leaves the
# scheduler free to overlap them.
registers: 6
       a := M[0]
       b := a + 1
       M[0] := b
       c := M[1]
       d := c + 2
       M[1] := d
       e := M[2]
       f := e + 3
       M[2] := f
