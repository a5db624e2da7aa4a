# Arithmetic overwrites the flags,
# so it cannot come between a
# comparison and its reader.
# ARGS: a=3 b=4
a := a + 1
c := a < b
b := b - 2
c := c + b
return c
