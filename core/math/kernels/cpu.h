/* What kind of CPU this is, by the compiler's own macros. Assembly reads this too.
 *
 *     RQ_NARROW_MULTIPLY   no 32 x 32 -> 64 bit product: the long kernels are functions
 *     RQ_NO_MULTIPLY       no product at all: those of 16 bits are functions too
 *     RQ_8_BIT             no 32-bit registers: so are all the short kernels
 *     RQ_TINY_AVR          nor a multiplier, nor flash to spare
 *
 * Each .S file here assembles to nothing unless it is for this CPU. Then its functions replace the
 * portable ones of the same name, which are weak. It also defines rq_tuned_kernels, by which a
 * linker can be made to take it from an archive. */
#ifndef RQ_MATH_KERNELS_CPU_H
#define RQ_MATH_KERNELS_CPU_H

#if __SIZEOF_INT__ < 4 && !defined RQ_8_BIT
#define RQ_8_BIT
#endif

#if defined __riscv && !defined __riscv_mul && !defined __riscv_zmmul && !defined RQ_NO_MULTIPLY
#define RQ_NO_MULTIPLY
#endif

#if defined RQ_8_BIT || (defined __thumb__ && !defined __thumb2__) ||                              \
    (defined __riscv && !defined __riscv_mul)
#ifndef RQ_NARROW_MULTIPLY
#define RQ_NARROW_MULTIPLY
#endif
#endif

#if defined __AVR__ && !defined __AVR_HAVE_MUL__
#define RQ_TINY_AVR
#endif

/* Without this note, an object made from assembly asks Linux for a stack that can be executed. */
#if defined __ASSEMBLER__ && defined __linux__ && defined __ELF__
/* clang-format off */
    .section .note.GNU-stack, "", %progbits
/* clang-format on */
#endif

#endif
