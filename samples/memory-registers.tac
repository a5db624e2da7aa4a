# m is a memory register: a cell
# for the argument and the result.
# x spills into that very cell, so
# both its memory moves vanish.
registers: 2
memory-registers: m
       x := m
       s := 0
       i := 10
loop:  s := s + i
       i := i - 1
       if i > 0 goto loop
       x := x + s
       m := x
live-out: m
