# B and C can each be entered
# first. D is an ordinary loop.
A: if n > 9 goto C
B: n := n - 1
C: n := n / 2
   if n > 0 goto B
D: n := n + 3
   if n < 8 goto D
E: return n
