# One name, two webs. The second
# lives through a loop that has
# no use for it.
   x := n * 2
   print x
   x := n + 1
   if n > 5 goto L
   x := x * x
L: n := n - 1
   if n > 0 goto L
   print x
   return x
