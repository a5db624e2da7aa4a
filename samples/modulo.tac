# Each trip waits three cycles
# for its load. The next trip
# need not wait with it.
      s := 1
      p := 0
      n := 8
loop: x := M[p]
      y := s * x
      s := y + x
      p := p + 1
      if p < n goto loop
      return s
