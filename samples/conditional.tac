B0: f := 4
    i := 0
B1: if f == 4 goto B3
B2: f := f + 1
B3: i := i + f
    if i < n goto B1
B4: return f
