//! What the server answers: tower-http's file service, with the headers that the site needs.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use http_body_util::{BodyExt, combinators::UnsyncBoxBody};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{self, HeaderMap, HeaderValue};
use hyper::{Request, Response, StatusCode};
use tower::{Service, service_fn};
use tower_http::CompressionLevel;
use tower_http::compression::Compression;
use tower_http::compression::predicate::{DefaultPredicate, NotForContentType, Predicate};
use tower_http::services::ServeDir;

/// Each page carries the policy that suits it, but a worker takes its own only from the header of its script.
const WORKER_POLICY: &str = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
/// Each visitor's copy is compressed anew. Higher levels take a laptop much longer, and save little more.
const GZIP_LEVEL: i32 = 3;

/// The file or folder that a URL's path names, unless that is hidden or a link leads outside the root.
async fn public_path(root: &Path, url_path: &str) -> Option<PathBuf> {
    let relative = percent_encoding::percent_decode_str(url_path).decode_utf8().ok()?;
    let mut path = root.join(relative.trim_start_matches('/'));
    if relative.ends_with('/') {
        path.push("index.html");
    }
    let path = tokio::fs::canonicalize(path).await.ok()?;
    let is_hidden = path.strip_prefix(root).ok()?.iter().any(|part| part.as_encoded_bytes().starts_with(b"."));
    (!is_hidden).then_some(path)
}

/// The site's program files lie in `app-<hash>/`, and an index's shards are named by their hashes.
fn is_named_by_content(path: &Path) -> bool {
    let folder = path.parent().and_then(Path::file_name).unwrap_or_default();
    folder.as_encoded_bytes().starts_with(b"app-") || path.extension().is_some_and(|ending| ending == "bin")
}

fn add_headers(headers: &mut HeaderMap, path: &Path) {
    let caching = if is_named_by_content(path) { "max-age=31536000, immutable" } else { "no-cache" };
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static(caching));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    if path.extension().is_some_and(|ending| ending == "js") {
        headers.insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(WORKER_POLICY));
    }
    if let Some(media_type) = headers.get_mut(header::CONTENT_TYPE).filter(|it| it.as_bytes().starts_with(b"text/")) {
        let with_charset = [media_type.as_bytes(), b"; charset=utf-8"].concat();
        *media_type = HeaderValue::from_bytes(&with_charset).expect("a header and ASCII make a header");
    }
}

async fn answer(
    root: Arc<PathBuf>,
    request: Request<Incoming>,
) -> io::Result<Response<UnsyncBoxBody<Bytes, io::Error>>> {
    let Some(path) = public_path(&root, request.uri().path()).await else {
        let mut refusal = Response::new("Not found".to_owned().map_err(io::Error::other).boxed_unsync());
        *refusal.status_mut() = StatusCode::NOT_FOUND;
        return Ok(refusal);
    };
    let Ok(mut response) = ServeDir::new(&*root).call(request).await;
    add_headers(response.headers_mut(), &path);
    Ok(response.map(BodyExt::boxed_unsync))
}

/// `root` is a canonical path.
pub fn service(
    root: Arc<PathBuf>,
) -> impl Service<
    Request<Incoming>,
    Response = Response<impl Body<Data: Send, Error = tower::BoxError> + Send>,
    Error = io::Error,
    Future: Send,
> + Clone {
    // Models and shards are compressed already.
    let is_worthwhile = DefaultPredicate::new().and(NotForContentType::const_new("application/octet-stream"));
    Compression::new(service_fn(move |request| answer(root.clone(), request)))
        .quality(CompressionLevel::Precise(GZIP_LEVEL))
        .compress_when(is_worthwhile)
}
