   a := M[0]
   if a > 0 goto L
   x := a * b
   print x
L: y := a * b
   return y
