p := &a
q := &b
r := &p
*r := q
s := *r
t := &c
s := t
