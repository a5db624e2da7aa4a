B0: i := 0
B1: if i >= 100 goto B3
B2: j := i * 2
    i := i + 1
    goto B1
B3: return i
