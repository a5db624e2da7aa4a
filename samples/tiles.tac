# The largest tile at the root
# is not part of the cheapest
# tiling.
x := M[p + i * 8]
return x
