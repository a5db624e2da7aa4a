# The three lines share no
# variable. But arithmetic
# overwrites the flags, so it
# cannot come between the
# comparison and its reader.
a := a + 1
c := x < y
b := b - 2
live-out: a b c
