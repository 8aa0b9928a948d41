//! What a call takes, and what it gives back.

use std::fmt::Display;

use rules::InputError;
use serde::{Serialize, de::DeserializeOwned};

/// The answer to a call.
#[derive(Clone, Debug)]
pub struct Response {
    pub media_type: &'static str,
    pub body: Vec<u8>,
}

impl Response {
    pub fn json(data: &impl Serialize) -> Self {
        let body = serde_json::to_vec(data).expect("it is plain data");
        Self { media_type: "application/json", body }
    }
}

/// Why a call cannot be answered.
#[derive(Clone, Debug, Serialize)]
pub struct Refusal {
    /// The kind of fault, as an HTTP status.
    #[serde(skip)]
    pub status: u16,
    pub place: String,
    pub cause: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub example: Option<String>,
    /// The field of the setup that is at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub option: Option<&'static str>,
}

impl Refusal {
    pub fn new(status: u16, place: &str, cause: impl Display) -> Self {
        Self { status, place: place.into(), cause: cause.to_string(), example: None, option: None }
    }

    /// The call was understood, but what it asks cannot be done.
    pub fn unprocessable(place: &str, cause: impl Display) -> Self {
        Self::new(422, place, cause)
    }
}

impl From<InputError> for Refusal {
    fn from(error: InputError) -> Self {
        let [place, example] = error.spelt(|name, argument| format!("{name} {argument}"));
        Self { example: Some(example), option: error.option, ..Self::new(400, &place, error.cause) }
    }
}

/// Reads a call's JSON.
pub fn read<T: DeserializeOwned>(body: &[u8]) -> Result<T, Refusal> {
    const EXAMPLE: &str = r#"{"setup": {"game": "cram", "boards": ["4x5"]}}"#;
    serde_json::from_slice(body).map_err(|fault| InputError::new("body", fault, EXAMPLE).into())
}
