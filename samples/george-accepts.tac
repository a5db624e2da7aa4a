# George accepts a merge with a
# machine register. x and y come
# in r1 and r2, and z leaves in
# r1. All three moves vanish.
registers: r1 r2 r3
x := r1
y := r2
p := x * y
q := x + y
z := p - q
r1 := z
live-out: r1
