use core::fmt;

/// A setting that cannot be used. Its message names the field, the value and what is allowed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SettingError {
    table: &'static str,
    key: &'static str,
    value: f32,
    cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Cause {
    OutOfRange { min: f32, max: f32 },
    Conflict { rule: &'static str, other: f32 },
}

impl SettingError {
    pub(super) fn out_of_range(
        table: &'static str,
        key: &'static str,
        value: f32,
        min: f32,
        max: f32,
    ) -> Self {
        Self { table, key, value, cause: Cause::OutOfRange { min, max } }
    }

    /// A value that is in range but breaks a `rule` such as "must not exceed max_distance_m",
    /// where `other` is the value that the rule names.
    #[doc(hidden)]
    #[must_use]
    pub fn conflict(
        table: &'static str,
        key: &'static str,
        value: f32,
        rule: &'static str,
        other: f32,
    ) -> Self {
        Self { table, key, value, cause: Cause::Conflict { rule, other } }
    }

    /// The table of the settings file that the field is in.
    #[must_use]
    pub fn table(&self) -> &'static str {
        self.table
    }

    /// The field's name.
    #[must_use]
    pub fn key(&self) -> &'static str {
        self.key
    }
}

impl fmt::Display for SettingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}] {} = {} ", self.table, self.key, self.value)?;
        match self.cause {
            Cause::OutOfRange { min, max } => write!(f, "is outside its range, {min} to {max}"),
            Cause::Conflict { rule, other } => write!(f, "{rule} ({other})"),
        }
    }
}

impl core::error::Error for SettingError {}
