//! Structs that start with `struct_size`, so that a caller and a library of different releases agree.

use crate::pointers::{input, items, items_mut};
use crate::status::{Refusal, Result, TAQUIN_BAD_STRUCT};
use core::mem;
use taquin_core::Error;

/// A larger `struct_size` is taken for uninitialised memory.
const MOST_BYTES: usize = 4096;

/// A struct for which all zeros are the defaults.
///
/// A field that is appended must start past the old struct's padding, which old callers leave unset.
pub trait Versioned: Sized {
    /// Whether a field, other than the first, starts there.
    fn is_boundary(offset: usize) -> bool;
}

#[macro_export]
macro_rules! versioned {
    ($name:ty: $($field:ident),*) => {
        impl $crate::versioned::Versioned for $name {
            fn is_boundary(offset: usize) -> bool {
                $(offset == core::mem::offset_of!(Self, $field))||*
            }
        }
    };
}
pub(crate) use versioned;

unsafe fn caller_size<T: Versioned>(value: *const T) -> Result<usize> {
    let size = *input(value.cast::<u32>())? as usize;
    let is_whole = T::is_boundary(size) || (size_of::<T>()..=MOST_BYTES).contains(&size);
    if is_whole { Ok(size) } else { Err(Refusal(TAQUIN_BAD_STRUCT)) }
}

/// Copies the caller's options, with the default for each field that they lack.
pub unsafe fn read_options<T: Versioned>(options: *const T) -> Result<T> {
    let mut copy: T = mem::zeroed();
    if !options.is_null() {
        let size = caller_size(options)?;
        if items(options.cast::<u8>(), size)?.iter().skip(size_of::<T>()).any(|&byte| byte != 0) {
            return Err(Refusal(TAQUIN_BAD_STRUCT));
        }
        options.cast::<u8>().copy_to_nonoverlapping((&raw mut copy).cast(), size.min(size_of::<T>()));
    }
    Ok(copy)
}

/// The fields of the caller's struct that come after `struct_size`, cleared.
pub struct Fields<T> {
    start: *mut T,
    size: usize,
}

impl<T: Versioned> Fields<T> {
    const FIRST: usize = size_of::<u32>();

    pub unsafe fn output(start: *mut T) -> Result<Self> {
        let size = caller_size(start)?;
        items_mut(start.cast::<u8>().add(Self::FIRST), size - Self::FIRST)?.fill(0);
        Ok(Self { start, size: size.min(size_of::<T>()) })
    }

    pub unsafe fn set(self, value: T) {
        let fields = (&raw const value).cast::<u8>().add(Self::FIRST);
        fields.copy_to_nonoverlapping(self.start.cast::<u8>().add(Self::FIRST), self.size - Self::FIRST);
    }
}

/// The choice that a constant stands for, given the choices in the order of their constants.
pub fn choose<T: Copy>(constant: u32, choices: &[T]) -> Result<T> {
    Ok(*choices.get(constant as usize).ok_or(Error::BadArgument)?)
}

pub fn flag(value: u32) -> Result<bool> {
    choose(value, &[false, true])
}

/// None for zero, which asks for the default.
pub fn given<T: Default + PartialEq>(value: T) -> Option<T> {
    Some(value).filter(|value| *value != T::default())
}
