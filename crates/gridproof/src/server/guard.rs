//! Keeping other web sites out.
//!
//! A page from elsewhere can make a browser send requests here. It then shows in `Origin`, or, if
//! it has pointed its own name at this machine, in `Host`.

use axum::{
    extract::Request,
    http::{HeaderMap, HeaderValue, Method, header},
    middleware::Next,
    response::Response,
};
use play::calls::Refusal;

/// The page may use only its own files, and no other page may frame it.
const POLICY: &str =
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub async fn admit(request: Request, next: Next) -> Result<Response, Refusal> {
    vet(request.headers())?;
    let mut response = next.run(request).await;
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    response
        .headers_mut()
        .extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    Ok(response)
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
        _ => return refuse("Host", "the server answers only to 127.0.0.1, [::1] and localhost"),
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
