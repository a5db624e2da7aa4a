# With three registers, counting
# mentions costs 15 trips to
# memory, and looking ahead
# costs 3.
c := a + b
d := a * c
e := c - d
f := e + b
g := f * a
h := g + c
print h
