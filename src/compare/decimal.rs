//! Exact decimal arithmetic whose cost depends on the digits written, never on the size of an exponent.

use num_bigint::{BigInt, Sign};

/// `digits` × 10^`exponent`.
pub struct Decimal {
    digits: BigInt,
    exponent: BigInt,
}

impl Decimal {
    /// Reads a number whose syntax the caller has checked.
    pub fn parse(number: &[u8]) -> Option<Self> {
        let number = str::from_utf8(number).ok()?;
        let (mantissa, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let digits = [whole, fraction].concat().parse().ok()?;
        Some(Self { digits, exponent: exponent.parse::<BigInt>().ok()? - fraction.len() })
    }

    /// The shortest decimal that rounds to `value`, which is what a person wrote to get it.
    pub fn shortest(value: f64) -> Option<Self> {
        Self::parse(format!("{value:e}").as_bytes())
    }

    pub fn times_magnitude_of(&self, other: &Self) -> Self {
        let magnitude = BigInt::from(other.digits.magnitude().clone());
        Self { digits: &self.digits * magnitude, exponent: &self.exponent + &other.exponent }
    }

    /// Whether it differs from `of` by at most `bound`.
    pub fn is_within(&self, bound: &Self, of: &Self) -> bool {
        !sum_is_negative([bound, self, &of.negated()]) && !sum_is_negative([bound, of, &self.negated()])
    }

    fn negated(&self) -> Self {
        Self { digits: -&self.digits, exponent: self.exponent.clone() }
    }
}

fn sum_is_negative(mut terms: [&Decimal; 3]) -> bool {
    terms.sort_by(|left, right| right.exponent.cmp(&left.exponent));
    // Shifted this far, any nonzero sum outweighs all later terms, so a longer shift could not change the sign.
    let decisive_shift = terms.iter().map(|term| term.digits.bits() as u32 / 3 + 2).max().unwrap_or(0);
    let mut sum = terms[0].digits.clone();
    for pair in terms.windows(2) {
        let gap = u32::try_from(&pair[0].exponent - &pair[1].exponent).unwrap_or(u32::MAX);
        sum = sum * BigInt::from(10).pow(gap.min(decisive_shift)) + &pair[1].digits;
    }
    sum.sign() == Sign::Minus
}
