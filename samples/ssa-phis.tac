# Where phis go. The phi for n
# at next is an assignment too.
# h needs none: it is dead
# wherever its versions meet.
      n := 27
      k := 0
loop: if n & 1 goto odd
even: h := n / 2
      n := h
      goto next
odd:  h := n * 3
      n := h + 1
next: k := k + 1
      if n > 1 goto loop
done: print k
