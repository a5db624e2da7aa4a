x := a + b
y := b + a
x := M[y]
z := a + b
M[a] := z
u := M[z]
w := M[a]
live-out: u w x
