B0: k := 3
    x := a + b
    i := 0
B1: if i >= 10 goto B3
B2: x := a * k
    i := i + 3
    goto B1
B3: y := a * k
    return x
