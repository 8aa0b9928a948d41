//! Keeping strangers and other web sites out.
//!
//! A request whose path starts with the server's token is let in, from anywhere and through any proxy.
//! A server on loopback also lets in its own page without it. A page from elsewhere can make a browser
//! send requests here, but it then shows in `Origin`, or, if it has pointed its own name at this
//! machine, in `Host`.

use std::{io, sync::Arc};

use axum::{
    extract::Request,
    http::{HeaderMap, HeaderValue, Method, header},
    middleware::Next,
    response::Response,
};
use constant_time_eq::constant_time_eq;
use play::calls::Refusal;

/// The page may use only its own files. Only a page that knows the token may frame it.
const POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'none'";
const POLICY_WITHOUT_TOKEN: &str =
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// Who is let in.
#[derive(Clone, Debug)]
pub struct Guard {
    token: Arc<str>,
    is_on_loopback: bool,
}

impl Guard {
    /// A guard with a new token: 70 random bits, in letters that are easy to copy from a blackboard.
    pub fn new(is_on_loopback: bool) -> io::Result<Self> {
        const LETTERS: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";
        let mut bytes = [0; 14];
        getrandom::fill(&mut bytes).map_err(|fault| io::Error::other(fault.to_string()))?;
        let token =
            String::from_iter(bytes.map(|byte| char::from(LETTERS[usize::from(byte % 32)])));
        Ok(Self { token: token.into(), is_on_loopback })
    }

    pub fn token(&self) -> &str {
        &self.token
    }

    pub async fn admit(self, request: Request, next: Next) -> Result<Response, Refusal> {
        let offered = request.uri().path().split('/').nth(1).unwrap_or_default();
        let policy = if constant_time_eq(offered.as_bytes(), self.token.as_bytes()) {
            POLICY
        } else if self.is_on_loopback {
            vet(request.headers())?;
            POLICY_WITHOUT_TOKEN
        } else {
            let cause = "it is missing or wrong; open the whole address that the server printed";
            return Err(Refusal::new(403, "token", cause));
        };
        let mut response = next.run(request).await;
        let headers = [
            (header::CONTENT_SECURITY_POLICY, policy),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (header::REFERRER_POLICY, "same-origin"),
            (header::CACHE_CONTROL, "no-store"),
        ];
        let headers = headers.map(|(name, value)| (name, HeaderValue::from_static(value)));
        response.headers_mut().extend(headers);
        Ok(response)
    }
}

/// Refuses a body that is not declared to be JSON, which is all that a form can send.
pub fn expect_json(request: &Request) -> Result<(), Refusal> {
    let declared = request.headers().get(header::CONTENT_TYPE).and_then(|it| it.to_str().ok());
    let kind =
        declared.and_then(|it| it.split(';').next()).unwrap_or_default().trim().to_lowercase();
    if request.method() != Method::POST || kind == "application/json" || kind.ends_with("+json") {
        return Ok(());
    }
    Err(Refusal::new(415, "body", "its Content-Type must be application/json"))
}

fn vet(headers: &HeaderMap) -> Result<(), Refusal> {
    let refuse = |place, cause| Err(Refusal::new(403, place, cause));
    let texts = |name| headers.get_all(name).into_iter().map(|it| it.to_str().unwrap_or_default());
    let host = match texts(header::HOST).collect::<Vec<_>>()[..] {
        [host] if is_loopback(host) => host,
        _ => {
            return refuse(
                "Host",
                "without its token, the server answers only to 127.0.0.1, [::1] and localhost",
            );
        }
    };
    if texts(header::ORIGIN).all(|origin| origin.eq_ignore_ascii_case(&format!("http://{host}"))) {
        Ok(())
    } else {
        refuse("Origin", "the server answers only its own page")
    }
}

/// Whether `host` names this machine. Any port will do, as it may be forwarded.
fn is_loopback(host: &str) -> bool {
    let bare = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
    let name = bare.map_or(host, |(name, _)| name);
    ["127.0.0.1", "[::1]", "localhost"].iter().any(|own| name.eq_ignore_ascii_case(own))
}
