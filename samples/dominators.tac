# C and D can each be avoided,
# so neither dominates E.
A: n := n + 1
B: if n < 1 goto D
C: if n < 5 goto E else F
D: n := n + 2
E: if n < 1 goto B
F: return n
