# Which side first? The side
# that needs more registers.
x := a - (b + c) * (d - e)
return x
