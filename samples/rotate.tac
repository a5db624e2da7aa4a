# Leaves peel off first.
# Nothing reads e, and then
# nothing reads d. What is left
# is a cycle: a, b and c.
registers: r1 r2 r3 r4 r5 r6
a := 1
b := 2
c := 3
d := 4
a, b, c, d, e := b, c, a, a, d
print a, b, c, d, e
