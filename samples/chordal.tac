# Two registers are enough, if
# the nodes are coloured in the
# right order.
a := 1
c := a + 2
d := a * c
b := c + d
e := b - d
return e
