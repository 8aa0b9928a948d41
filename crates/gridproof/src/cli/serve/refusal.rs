//! Saying why a request cannot be answered.

use std::fmt::Display;

use axum::{
    Json,
    extract::{FromRequest, Request},
    http::StatusCode,
    response::{IntoResponse, Response},
};
use rules::InputError;
use serde::{Serialize, de::DeserializeOwned};

use super::MAX_BODY;

#[derive(Debug, Serialize)]
pub struct Refusal {
    #[serde(skip)]
    status: StatusCode,
    place: String,
    cause: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    example: Option<String>,
}

impl Refusal {
    pub fn new(status: StatusCode, place: &str, cause: impl Display) -> Self {
        Self { status, place: place.into(), cause: cause.to_string(), example: None }
    }

    /// The request was understood, but what it asks cannot be done.
    pub fn unprocessable(place: &str, cause: impl Display) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, place, cause)
    }

    pub fn too_large(limit: usize) -> Self {
        Self::new(StatusCode::PAYLOAD_TOO_LARGE, "body", format!("it is larger than {limit} bytes"))
    }
}

impl From<InputError> for Refusal {
    fn from(error: InputError) -> Self {
        let ([place, example], cause) =
            (error.spelt(|name, argument| format!("{name} {argument}")), error.cause);
        Self { status: StatusCode::BAD_REQUEST, place, cause, example: Some(example) }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(self)).into_response()
    }
}

/// A request's JSON, whose faults are reported like any other.
pub struct Asked<T>(pub T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Asked<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Result<Self, Refusal> {
        const EXAMPLE: &str = r#"{"setup": {"game": "cram", "boards": ["4x5"]}}"#;
        let fault = match Json::from_request(request, state).await {
            Ok(Json(asked)) => return Ok(Self(asked)),
            Err(fault) => fault,
        };
        let refusal = match fault.status() {
            StatusCode::PAYLOAD_TOO_LARGE => Refusal::too_large(MAX_BODY),
            StatusCode::UNPROCESSABLE_ENTITY => {
                Refusal::new(StatusCode::BAD_REQUEST, "body", fault.body_text())
            }
            status => Refusal::new(status, "body", fault.body_text()),
        };
        Err(Refusal { example: Some(EXAMPLE.into()), ..refusal })
    }
}
