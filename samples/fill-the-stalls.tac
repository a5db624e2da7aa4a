# Scheduling fills the stalls.
# Each multiply waits for its
# loads. Start the later loads
# early, and the waits overlap.
a := M[p]
b := M[q]
x := a * b
c := M[p + 1]
d := M[q + 1]
y := c * d
s := x + y
M[r] := s
