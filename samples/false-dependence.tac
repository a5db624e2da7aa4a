# Reusing a register has a price.
# The second load must wait for t
# to be read: an ANTI edge. Give
# it another name and try again.
t := M[p]
s := t * t
t := M[p + 1]
s := s + t
M[p + 2] := s
u := M[q]
print u
