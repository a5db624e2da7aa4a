# (i * n + j) * 24 in two loops.
# i * n has to leave the inner
# loop first: only then is it a
# region constant there.
      n := 20
      i := 0
rows: j := 0
cols: row := i * n
      k := row + j
      at := k * 24
      M[at] := 1
      j := j + 1
      if j < n goto cols
      i := i + 1
      if i < n goto rows
