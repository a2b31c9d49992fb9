//! Scores, in decimal arithmetic.

use rust_decimal::{Decimal, RoundingStrategy, prelude::ToPrimitive};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::{fmt, iter::Sum, ops, str::FromStr};

/// Sums keep 28 digits, so that three thirds of 10 are 10. Only [`Points::rounded`] values are shown or saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "f64"))]
pub struct Points(Decimal);

const DECIMALS_SHOWN: u32 = 6;

impl Points {
    pub const ZERO: Self = Self(Decimal::ZERO);
    pub const ONE: Self = Self(Decimal::ONE);

    pub fn rounded(self) -> Self {
        self.rounded_to(DECIMALS_SHOWN)
    }

    pub fn rounded_to(self, decimals: u32) -> Self {
        Self(self.0.round_dp_with_strategy(decimals, RoundingStrategy::MidpointAwayFromZero).normalize())
    }

    pub fn rounded_half_to_even(self, decimals: u32) -> Self {
        Self(self.0.round_dp_with_strategy(decimals, RoundingStrategy::MidpointNearestEven).normalize())
    }

    /// Whether it lies from 0 to 1.
    pub fn is_share(self) -> bool {
        (Self::ZERO..=Self::ONE).contains(&self)
    }

    /// Whether an outcome meets a threshold. Zero stands for a failure, and meets none.
    pub fn is_within(self, threshold: Self) -> bool {
        Self::ZERO < self && self <= threshold
    }

    /// Zero when the divisor is zero, as nothing is shared among no cases.
    pub fn divided_by(self, divisor: impl Into<Self>) -> Self {
        Self(self.0.checked_div(divisor.into().0).unwrap_or_default())
    }

    /// All of its digits, with no rounding.
    pub fn exact_text(self) -> String {
        self.0.to_string()
    }

    /// The double that prints as this decimal.
    pub fn to_f64(self) -> f64 {
        self.0.to_string().parse().expect("a decimal is a valid float")
    }
}

impl From<usize> for Points {
    fn from(number: usize) -> Self {
        Self(number.into())
    }
}

impl FromStr for Points {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let value = if text.contains(['e', 'E']) {
            text.parse::<f64>().ok().and_then(|float| Decimal::from_str(&format!("{float:.18}")).ok())
        } else if text.contains('_') {
            None
        } else {
            Decimal::from_str(text).ok()
        };
        value.map(|value| Self(value.normalize())).ok_or_else(|| format!("{text:?} is not a number of points"))
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.rounded().0.to_string())
    }
}

impl ops::Add for Points {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl ops::Sub for Points {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl ops::Mul for Points {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        Self(self.0.saturating_mul(other.0))
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(points: I) -> Self {
        points.fold(Self::ZERO, ops::Add::add)
    }
}

/// A JSON number. A double's shortest form gives back any decimal of up to 15 digits exactly.
impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.to_i64() {
            Some(whole) if self.0.is_integer() => serializer.serialize_i64(whole),
            _ => serializer.serialize_f64(self.to_f64()),
        }
    }
}

impl<'de> Deserialize<'de> for Points {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        super::units::number_or_text(deserializer, "a number of points")?.parse().map_err(de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn points(text: &str) -> Points {
        text.parse().unwrap()
    }

    #[test]
    fn sums_are_exact() {
        assert_eq!(serde_json::to_string(&(points("0.1") + points("0.2"))).unwrap(), "0.3");
        let third = points("10").divided_by(3);
        assert_eq!((third + third + third).rounded(), points("10"));
        assert_eq!((third + third).to_string(), "6.666667");
    }

    #[test]
    fn saved_scores_come_back_unchanged() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let score = points(&format!("{}.{:06}", random.u32(..1_000_000_000), random.u32(..1_000_000)));
            assert_eq!(serde_json::from_str::<Points>(&serde_json::to_string(&score).unwrap()).unwrap(), score);
        }
    }
}
