//! The routines that the compiler calls to copy, fill and divide on a bare ARM processor.
//!
//! Rust's own are tuned for long runs, and take over 3 KB: nearly all that the smallest jobs may take. These take 130
//! bytes. They are weak, so that any others replace them; stable Rust can say that only in assembly.

core::arch::global_asm!(
    r#"
    .macro entry name
    .weak \name
    .hidden \name
    .type \name, %function
\name:
    .endm

    // r0: target, r1: source, r2: length. A copy goes from the end, by words once all three are aligned.
    .pushsection .text.__aeabi_memcpy, "ax", %progbits
    .balign 4
    entry __aeabi_memmove
    entry __aeabi_memmove4
    entry __aeabi_memmove8
    cmp r0, r1
    bcs 1f
    adds r2, r1, r2
    b 6f
5:  ldrb r3, [r1]
    strb r3, [r0]
    adds r0, #1
    adds r1, #1
6:  cmp r1, r2
    bne 5b
    bx lr
    entry __aeabi_memcpy
    entry __aeabi_memcpy4
    entry __aeabi_memcpy8
1:  movs r3, r0
    orrs r3, r1
    orrs r3, r2
    lsls r3, r3, #30
    beq 3f
    subs r2, #1
    bcc 4f
    ldrb r3, [r1, r2]
    strb r3, [r0, r2]
    b 1b
2:  ldr r3, [r1, r2]
    str r3, [r0, r2]
3:  subs r2, #4
    bcs 2b
4:  bx lr
    .popsection

    // r0: target, r1: length, r2: value.
    .pushsection .text.__aeabi_memset, "ax", %progbits
    .balign 4
    entry __aeabi_memclr
    entry __aeabi_memclr4
    entry __aeabi_memclr8
    movs r2, #0
    entry __aeabi_memset
    entry __aeabi_memset4
    entry __aeabi_memset8
    lsls r2, r2, #24
    lsrs r3, r2, #8
    orrs r2, r3
    lsrs r3, r2, #16
    orrs r2, r3
1:  movs r3, r0
    orrs r3, r1
    lsls r3, r3, #30
    beq 3f
    subs r1, #1
    bcc 4f
    strb r2, [r0, r1]
    b 1b
2:  str r2, [r0, r1]
3:  subs r1, #4
    bcs 2b
4:  bx lr
    .popsection

    // r0: dividend, then quotient; r1: divisor, then remainder. Only the Cortex-M0 has no instruction for it.
    .pushsection .text.__aeabi_uidiv, "ax", %progbits
    .balign 4
    entry __aeabi_uidiv
    entry __aeabi_uidivmod
    movs r2, #0
    movs r3, #1
1:  cmp r1, r0
    bcs 2f
    cmp r1, #0
    ble 2f
    lsls r1, r1, #1
    lsls r3, r3, #1
    b 1b
2:  cmp r0, r1
    bcc 3f
    subs r0, r0, r1
    orrs r2, r3
3:  lsrs r1, r1, #1
    lsrs r3, r3, #1
    bne 2b
    movs r1, r0
    movs r0, r2
    bx lr
    .popsection

    .purgem entry
    "#,
    options(raw)
);
