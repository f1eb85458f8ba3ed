//! Little-endian fields of a table. Reads past the end give zero, because the offsets may come from damaged bytes.

#[inline(always)]
pub(crate) fn field<const N: usize>(bytes: &[u8], offset: usize) -> Option<[u8; N]> {
    bytes.get(offset..offset.wrapping_add(N)).and_then(|field| field.try_into().ok())
}

#[inline(always)]
pub(crate) fn read_u8(bytes: &[u8], offset: usize) -> u8 {
    bytes.get(offset).copied().unwrap_or(0)
}

#[inline(always)]
pub(crate) fn read_u16(bytes: &[u8], offset: usize) -> u16 {
    field(bytes, offset).map_or(0, u16::from_le_bytes)
}

#[inline(always)]
pub(crate) fn read_u32(bytes: &[u8], offset: usize) -> u32 {
    field(bytes, offset).map_or(0, u32::from_le_bytes)
}

#[inline(always)]
pub(crate) fn read_u64(bytes: &[u8], offset: usize) -> u64 {
    field(bytes, offset).map_or(0, u64::from_le_bytes)
}

#[inline(always)]
pub(crate) fn write(bytes: &mut [u8], offset: usize, field: &[u8]) {
    use crate::base::slices::Access;
    bytes.span_mut(offset..offset + field.len()).copy_in(field);
}
