# Test replacement needs a proof.
# A word wraps after 64 steps of
# 2^58, so x repeats: tested on
# x, the loop would end after 6
# trips instead of 70.
      m := 1 << 58
      i := 0
L1:   x := i * m
      print x
      i := i + 1
      if i < 70 goto L1
