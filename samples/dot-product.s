# RISC-V assembly, to schedule.
# Sums a[i] * b[i], two at a time.
    .text
    .globl dot
dot:
    li t0, 0
    blez a0, .Ldone
.Lloop:
    ld t1, 0(a1)
    ld t2, 0(a2)
    mul t1, t1, t2
    add t0, t0, t1
    ld t3, 8(a1)
    ld t4, 8(a2)
    mul t3, t3, t4
    add t0, t0, t3
    addi a1, a1, 16
    addi a2, a2, 16
    addi a0, a0, -2
    bgtz a0, .Lloop
.Ldone:
    mv a0, t0
    ret
