//! Marks as exact decimals.

use rust_decimal::prelude::ToPrimitive;
use rust_decimal::{Decimal, RoundingStrategy};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt::{self, Write};
use std::iter::Sum;
use std::ops::{Add, Sub};

/// A number of points, with no floating-point error.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Points(Decimal);

/// With these bounds every total has at most 15 digits, which a JSON number holds exactly.
const PLACES: u32 = 4;
const MOST: u32 = 1_000_000;

/// Why a text is not a number of points. The message follows a quotation of the text.
#[derive(Debug, thiserror::Error)]
pub enum PointsError {
    #[error("is not a plain number such as 2 or 1.5")]
    NotANumber,
    #[error("is negative")]
    Negative,
    #[error("is above {MOST}")]
    TooLarge,
    #[error("has more than {PLACES} decimal places")]
    TooPrecise,
}

impl Points {
    pub const ZERO: Points = Points(Decimal::ZERO);

    /// Parses `2`, `1.5` or `1e2`.
    pub fn parse(text: &str) -> Result<Points, PointsError> {
        let value = Decimal::from_str_exact(text.trim())
            .or_else(|_| Decimal::from_scientific(text.trim()))
            .map_err(|_| PointsError::NotANumber)?
            .normalize();
        if value < Decimal::ZERO {
            Err(PointsError::Negative)
        } else if value > MOST.into() {
            Err(PointsError::TooLarge)
        } else if value.scale() > PLACES {
            Err(PointsError::TooPrecise)
        } else {
            Ok(Points(value))
        }
    }

    /// Returns the points for `right` parts out of `all`. A mark is rounded only here: to hundredths,
    /// with halves up, and never up to full marks.
    pub fn share(self, right: usize, all: usize) -> Points {
        self.portion(right.into(), all.into())
    }

    fn portion(self, right: Decimal, all: Decimal) -> Points {
        if right >= all {
            return self;
        }
        let exact = self.0 * right / all;
        let places = self.0.scale().max(2);
        let rounded = exact.round_dp_with_strategy(places, RoundingStrategy::MidpointAwayFromZero);
        Points(if rounded < self.0 { rounded } else { exact.trunc_with_scale(places) })
    }

    /// Converts a score out of `of` to a score out of `to`, rounded as by `share`.
    pub fn scaled(self, of: Points, to: Points) -> Points {
        match of {
            _ if of == Points::ZERO => self,
            _ if self <= of => to.portion(self.0, of.0),
            _ => Points((self.0 * to.0 / of.0).round_dp(2)),
        }
    }

    /// Returns `self / whole`, or 1 if `whole` is zero.
    pub fn fraction_of(self, whole: Points) -> f64 {
        self.0.checked_div(whole.0).and_then(|fraction| fraction.to_f64()).unwrap_or(1.0)
    }

    pub fn to_f64(self) -> f64 {
        self.0.to_f64().unwrap_or_default()
    }

    /// Whether this is less than `percent` percent of `of`.
    pub fn is_under(self, percent: Points, of: Points) -> bool {
        self.0 * Decimal::ONE_HUNDRED < percent.0 * of.0
    }
}

impl From<u32> for Points {
    fn from(whole: u32) -> Points {
        Points(whole.into())
    }
}

impl Add for Points {
    type Output = Points;
    fn add(self, other: Points) -> Points {
        Points(self.0 + other.0)
    }
}

impl Sub for Points {
    type Output = Points;
    fn sub(self, other: Points) -> Points {
        Points(self.0 - other.0)
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Points>>(points: I) -> Points {
        // Most pending points are zero, and adding decimals is slow.
        points.filter(|points| !points.0.is_zero()).fold(Points::ZERO, Add::add)
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0.scale() {
            // Most marks are one digit, and a large class's outputs have millions.
            0 if let digit @ 0..10 = self.0.mantissa()
                && f.width().is_none() =>
            {
                f.write_char(char::from(b'0' + digit as u8))
            }
            0 => (self.0.mantissa() as i64).fmt(f),
            _ => self.0.normalize().fmt(f),
        }
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let value = self.0.normalize();
        match value.scale() {
            0 => serializer.serialize_u64(value.to_u64().unwrap_or_default()),
            // One correctly rounded division, so the float prints as the same decimal.
            scale => serializer.serialize_f64(value.mantissa() as f64 / 10u32.pow(scale) as f64),
        }
    }
}

/// Reads the JSON number's digits directly, since a float would not keep them exact.
impl<'de> Deserialize<'de> for Points {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Points, D::Error> {
        let digits = <&serde_json::value::RawValue>::deserialize(deserializer)?.get();
        let value = Decimal::from_str_exact(digits)
            .ok()
            .filter(|value| value.is_sign_positive() && *value < Decimal::from(1u64 << 50));
        value
            .map(|value| Points(value.normalize()))
            .ok_or_else(|| serde::de::Error::custom("points must be a plain number"))
    }
}
