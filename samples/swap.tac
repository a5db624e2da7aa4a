# A swap needs a temporary.
# Either move, made first, would
# destroy what the other reads.
a := 1
b := 2
a, b := b, a
print a, b
