use core::fmt::{self, Write};

/// A number in a message, with the fewest digits that read back as it.
///
/// It prints as an `f32` does, in a twentieth of the code, which a web page has to download.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Decimal(pub f32);

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.0.abs();
        if size.is_nan() {
            return f.write_str("NaN");
        }
        f.write_str(if self.0.is_sign_negative() { "-" } else { "" })?;
        if size == 0.0 || size.is_infinite() {
            return f.write_str(if size == 0.0 { "0" } else { "inf" });
        }
        // The digits are worth `unit` each, which is ten to the power of `last`.
        let (mut last, mut unit, mut digits) = (39_i32, 1e39_f64, 0_u32);
        while (f64::from(digits) * unit) as f32 != size && digits < 100_000_000 {
            (last, unit) = (last - 1, unit / 10.0);
            digits = (f64::from(size) / unit + 0.5) as u32;
        }
        let first = last + digits.checked_ilog10().unwrap_or(0).cast_signed();
        for place in (last.min(0)..=first.max(0)).rev() {
            let worth = u32::try_from(place - last).ok().and_then(|it| 10_u32.checked_pow(it));
            f.write_str(if place == -1 { "." } else { "" })?;
            f.write_char(char::from(b'0' + worth.map_or(0, |it| digits / it % 10) as u8))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    extern crate std;
    use std::string::ToString;

    use super::Decimal;

    #[test]
    fn it_prints_what_people_write_as_the_standard_library_does() {
        let odd = [0.0, -0.0, f32::NAN, f32::INFINITY, f32::MIN, 1e-45, 1e30];
        let written = (-2000..2000).flat_map(|it| [1.0, 100.0, 1e-3].map(|by| it as f32 / by));
        for number in odd.into_iter().chain(written) {
            assert_eq!(Decimal(number).to_string(), number.to_string());
        }
    }

    #[test]
    fn any_number_reads_back() {
        for number in (0..f32::MAX.to_bits()).step_by(100_003).map(f32::from_bits) {
            assert_eq!(Decimal(number).to_string().parse(), Ok(number));
        }
    }
}
