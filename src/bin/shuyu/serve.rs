//! `shuyu serve`: a static file server, enough for one classroom.

use std::collections::HashMap;
use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use http_body_util::Full;
use hyper::body::{Bytes, Incoming};
use hyper::server::conn::http1;
use hyper::{Method, Request, Response, StatusCode, header};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::sync::Semaphore;

/// Each page carries the policy that suits it, but workers take theirs only from a header.
const POLICY: &str = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
/// macOS lets a program open 256 files, sockets included. Further visitors wait in the system's queue.
const MOST_CONNECTIONS: usize = 200;
const MOST_READS: usize = 8;
/// A connection that asks nothing for this long makes room for another.
const IDLE: Duration = Duration::from_secs(3);

#[derive(clap::Args)]
pub struct Args {
    /// The built site
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// 0.0.0.0 lets other machines on the network connect
    #[arg(long, default_value_t = Ipv4Addr::LOCALHOST.into())]
    host: IpAddr,
    /// 0 takes any free port
    #[arg(long, default_value_t = 8080)]
    port: u16,
}

struct Site {
    root: PathBuf,
    /// Each file is compressed once, for as long as it is unchanged.
    compressed: Mutex<HashMap<PathBuf, (SystemTime, Bytes)>>,
}

/// This machine's address on its network. Connecting a UDP socket only chooses the route, and sends nothing.
fn address_to_type(bound: SocketAddr) -> SocketAddr {
    let routed = || {
        let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0))?;
        socket.connect((Ipv4Addr::new(192, 0, 2, 1), 9)).and_then(|()| socket.local_addr())
    };
    let own = bound.ip().is_unspecified().then(routed).and_then(Result::ok);
    SocketAddr::new(own.unwrap_or(bound).ip(), bound.port())
}

pub fn run(args: Args) -> Result<()> {
    let root = args.folder.canonicalize().with_context(|| args.folder.display().to_string())?;
    let (site, room) =
        (Arc::new(Site { root, compressed: Mutex::default() }), Arc::new(Semaphore::new(MOST_CONNECTIONS)));
    tokio::runtime::Builder::new_current_thread().enable_all().max_blocking_threads(MOST_READS).build()?.block_on(
        async {
            let listener = tokio::net::TcpListener::bind((args.host, args.port)).await;
            let listener = listener.with_context(|| format!("cannot listen on {}:{}", args.host, args.port))?;
            println!("Serving {} at http://{}/", args.folder.display(), address_to_type(listener.local_addr()?));
            loop {
                let place = room.clone().acquire_owned().await?;
                // A visitor who hangs up, or a moment with no file to spare, is no reason to stop.
                let Ok((stream, _)) = listener.accept().await else {
                    tokio::time::sleep(Duration::from_millis(20)).await;
                    continue;
                };
                _ = stream.set_nodelay(true);
                let site = site.clone();
                let service = hyper::service::service_fn(move |request| {
                    let site = site.clone();
                    async move { tokio::task::spawn_blocking(move || site.respond(&request)).await? }
                });
                let mut connection = http1::Builder::new();
                connection
                    .timer(TokioTimer::new())
                    .header_read_timeout(IDLE)
                    .keep_alive(room.available_permits() > MOST_CONNECTIONS / 4);
                let serving = connection.serve_connection(TokioIo::new(stream), service);
                tokio::spawn(async move { drop((serving.await, place)) });
            }
        },
    )
}

impl Site {
    /// Links are followed before the check, so none leads outside the root. Hidden files are not served.
    fn resolve(&self, url_path: &str) -> Option<PathBuf> {
        let relative = percent_encoding::percent_decode_str(url_path).decode_utf8().ok()?;
        let path = self.root.join(relative.trim_start_matches('/')).join(if relative.ends_with('/') {
            "index.html"
        } else {
            ""
        });
        let path = path.components().collect::<PathBuf>().canonicalize().ok()?;
        let hidden = path.strip_prefix(&self.root).ok()?.iter().any(|part| part.as_encoded_bytes().starts_with(b"."));
        (!hidden).then_some(path)
    }

    fn gzipped(&self, path: &Path, modified: SystemTime) -> io::Result<Bytes> {
        let mut kept = self.compressed.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, bytes)) = kept.get(path).filter(|(then, _)| *then == modified) {
            return Ok(bytes.clone());
        }
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
        encoder.write_all(&std::fs::read(path)?)?;
        let bytes = Bytes::from(encoder.finish()?);
        kept.insert(path.to_owned(), (modified, bytes.clone()));
        Ok(bytes)
    }

    fn respond(&self, request: &Request<Incoming>) -> Result<Response<Full<Bytes>>> {
        let (url_path, response) = (request.uri().path(), Response::builder());
        let asked = |name| request.headers().get(name).and_then(|value| value.to_str().ok()).unwrap_or_default();
        let path = match self.resolve(url_path) {
            _ if !matches!(*request.method(), Method::GET | Method::HEAD) => {
                return Ok(response.status(StatusCode::METHOD_NOT_ALLOWED).body(Full::default())?);
            }
            None => return Ok(response.status(StatusCode::NOT_FOUND).body("Not found".into())?),
            Some(path) if path.is_dir() => {
                let folder = format!("./{}/", url_path.rsplit('/').next().unwrap_or_default());
                return Ok(response
                    .status(StatusCode::MOVED_PERMANENTLY)
                    .header(header::LOCATION, folder)
                    .body(Full::default())?);
            }
            Some(path) => path,
        };
        let (length, modified) = path.metadata().and_then(|file| Ok((file.len(), file.modified()?)))?;
        let tag = format!("W/\"{:x}\"", shuyu::text::hash(&format!("{length} {modified:?}")));
        let response = response
            .header(header::CONTENT_TYPE, mime_guess::from_path(&path).first_or_octet_stream().as_ref())
            .header(
                header::CACHE_CONTROL,
                if is_named_by_content(&path) { "max-age=31536000, immutable" } else { "no-cache" },
            )
            .header(header::ETAG, &tag)
            .header(header::VARY, "Accept-Encoding")
            .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff");
        let is_page = path.extension().is_some_and(|ending| ending == "html");
        let response = if is_page { response } else { response.header(header::CONTENT_SECURITY_POLICY, POLICY) };
        Ok(if asked(header::IF_NONE_MATCH).contains(&tag) {
            response.status(StatusCode::NOT_MODIFIED).body(Full::default())
        } else if asked(header::ACCEPT_ENCODING).contains("gzip") && !is_packed(&path) {
            response.header(header::CONTENT_ENCODING, "gzip").body(self.gzipped(&path, modified)?.into())
        } else {
            response.body(std::fs::read(&path)?.into())
        }?)
    }
}

/// Models and shards are compressed already.
fn is_packed(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "bin")
}

/// The site's program files lie in `app-<hash>/`, and an index's shards are named by their hashes.
fn is_named_by_content(path: &Path) -> bool {
    let folder = path.parent().and_then(Path::file_name).unwrap_or_default();
    folder.as_encoded_bytes().starts_with(b"app-") || is_packed(path)
}
