# Nothing reads `old`, yet it
# needs a place to be written.
# Deleting the dead copy saves
# a store in every turn.
registers: 2
       s := 0
       i := 10
loop:  old, s := s, i
       i := i - 1
       if i > 0 goto loop
       print s
