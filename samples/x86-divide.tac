# x86-64 divides in rax and rdx.
# n is needed after the division,
# so it interferes with both, and
# so does the divisor d. The
# quotient can stay in rax.
n := 47
d := 5
q := n / d
p := q * d
r := n - p
print r
