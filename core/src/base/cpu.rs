//! Prefetching and the choice of instructions at run time.
#![allow(unsafe_code)]

/// Asks for the cache line of `bytes[offset]`. The offset may be out of range.
#[inline(always)]
pub(crate) fn prefetch(bytes: &[u8], offset: usize) {
    let _address = bytes.as_ptr().wrapping_add(offset);
    // SAFETY: a prefetch neither reads nor faults, whatever the address.
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    unsafe {
        core::arch::x86_64::_mm_prefetch(_address.cast(), core::arch::x86_64::_MM_HINT_T0);
    }
    // SAFETY: as above.
    #[cfg(target_arch = "aarch64")]
    unsafe {
        core::arch::asm!("prfm pldl1keep, [{}]", in(reg) _address, options(nostack, readonly, preserves_flags));
    }
}

/// The instructions that this processor is known to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cpu {
    /// POPCNT, BMI1, BMI2 and AVX2. Only `detect` sets it.
    modern: bool,
}

impl Cpu {
    /// What every processor of the target has.
    pub(crate) const PLAIN: Self = Self { modern: false };

    /// Whether the target's processors have caches to miss and branches to guess. Microcontrollers have neither.
    pub(crate) const HAS_CACHES: bool = cfg!(not(target_os = "none"));

    /// Whether a few KB of code are worth a faster special case. They are not in a download, nor in flash.
    pub(crate) const HAS_ROOM_FOR_CODE: bool = cfg!(not(any(target_family = "wasm", target_os = "none")));

    /// Asks the processor. That takes microseconds in a virtual machine, so objects keep the answer.
    pub(crate) fn detect() -> Self {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        return Self { modern: x86::is_modern() };
        #[allow(unreachable_code)]
        Self::PLAIN
    }

    /// Runs `work` compiled for this processor. That reaches only what is `#[inline(always)]`, the closure included.
    #[inline(always)]
    pub(crate) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        if self.modern {
            // SAFETY: `detect` saw the features.
            return unsafe { x86::run_modern(work) };
        }
        work()
    }
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod x86 {
    use core::arch::x86_64::{__cpuid_count, _xgetbv};

    #[allow(unused_unsafe, reason = "`__cpuid_count` is unsafe in the oldest Rust that we support")]
    pub(super) fn is_modern() -> bool {
        const POPCNT_OSXSAVE_AVX: u32 = 1 << 23 | 1 << 27 | 1 << 28;
        const BMI1_AVX2_BMI2: u32 = 1 << 3 | 1 << 5 | 1 << 8;
        const SYSTEM_SAVES_YMM: u64 = 0b110;
        // SAFETY: every x86-64 has CPUID, and OSXSAVE says that XGETBV may be used.
        unsafe {
            __cpuid_count(0, 0).eax >= 7
                && __cpuid_count(1, 0).ecx & POPCNT_OSXSAVE_AVX == POPCNT_OSXSAVE_AVX
                && __cpuid_count(7, 0).ebx & BMI1_AVX2_BMI2 == BMI1_AVX2_BMI2
                && _xgetbv(0) & SYSTEM_SAVES_YMM == SYSTEM_SAVES_YMM
        }
    }

    #[target_feature(enable = "popcnt,bmi1,bmi2,avx2")]
    pub(super) fn run_modern<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
}
