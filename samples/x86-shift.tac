# x86-64 shifts by cl, and most
# instructions overwrite their
# first operand. x is read again,
# so one copy of it must stay.
x := 5
n := 3
y := x << n
z := y - x
print z
