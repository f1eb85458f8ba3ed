//! Little-endian fields of a table. Reads past the end give zero, because the offsets may come from damaged bytes.

#[inline(always)]
fn field<const N: usize>(bytes: &[u8], offset: usize) -> [u8; N] {
    bytes.get(offset..offset.wrapping_add(N)).and_then(|field| field.try_into().ok()).unwrap_or([0; N])
}

#[inline(always)]
pub(crate) fn read_u8(bytes: &[u8], offset: usize) -> u8 {
    bytes.get(offset).copied().unwrap_or(0)
}

#[inline(always)]
pub(crate) fn read_u16(bytes: &[u8], offset: usize) -> u16 {
    u16::from_le_bytes(field(bytes, offset))
}

#[inline(always)]
pub(crate) fn read_u32(bytes: &[u8], offset: usize) -> u32 {
    u32::from_le_bytes(field(bytes, offset))
}

#[inline(always)]
pub(crate) fn read_u64(bytes: &[u8], offset: usize) -> u64 {
    u64::from_le_bytes(field(bytes, offset))
}

#[inline(always)]
pub(crate) fn write(bytes: &mut [u8], offset: usize, field: &[u8]) {
    use crate::slices::Access;
    bytes.span_mut(offset..offset + field.len()).copy_in(field);
}
