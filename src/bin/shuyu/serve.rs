//! `shuyu serve`: a static file server, enough for one classroom.

use std::fs::File;
use std::net::{IpAddr, Ipv4Addr};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use tiny_http::{Header, Method, Request, Response, Server};

/// The page carries its policy in index.html, but workers take theirs only from a header.
const POLICY: &str = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'";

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

pub fn run(args: Args) -> Result<()> {
    let root = args.folder.canonicalize().with_context(|| args.folder.display().to_string())?;
    let server = Server::http((args.host, args.port))
        .map_err(|error| anyhow!("cannot listen on {}:{}: {error}", args.host, args.port))?;
    println!("Serving {} at http://{}/", args.folder.display(), server.server_addr());
    std::thread::scope(|scope| {
        for request in server.incoming_requests() {
            // A visitor who hangs up is no fault of the server's.
            scope.spawn(|| drop(respond(&root, request)));
        }
    });
    Ok(())
}

/// Links are followed before the check, so none leads outside the root. Hidden files are not served.
fn resolve(root: &Path, url_path: &str) -> Option<PathBuf> {
    let relative = percent_encoding::percent_decode_str(url_path).decode_utf8().ok()?;
    let path =
        root.join(relative.trim_start_matches('/')).join(if relative.ends_with('/') { "index.html" } else { "" });
    let path = path.components().collect::<PathBuf>().canonicalize().ok()?;
    let hidden = path.strip_prefix(root).ok()?.iter().any(|part| part.as_encoded_bytes().starts_with(b"."));
    (!hidden).then_some(path)
}

fn respond(root: &Path, request: Request) -> std::io::Result<()> {
    let header =
        |name: &str, value: &str| Header::from_bytes(name, value).map_err(|()| std::io::ErrorKind::InvalidInput);
    let url_path = request.url().split('?').next().unwrap_or_default().to_owned();
    if !matches!(request.method(), Method::Get | Method::Head) {
        return request.respond(Response::empty(405));
    }
    match resolve(root, &url_path) {
        Some(path) if path.is_dir() => {
            let folder = format!("./{}/", url_path.rsplit('/').next().unwrap_or_default());
            request.respond(Response::empty(301).with_header(header("Location", &folder)?))
        }
        Some(path) => request.respond(
            Response::from_file(File::open(&path)?)
                .with_chunked_threshold(usize::MAX)
                .with_header(header("Content-Type", mime_guess::from_path(&path).first_or_octet_stream().as_ref())?)
                .with_header(header(
                    "Cache-Control",
                    if is_named_by_content(&path) { "max-age=31536000, immutable" } else { "no-cache" },
                )?)
                .with_header(header("Content-Security-Policy", POLICY)?)
                .with_header(header("X-Content-Type-Options", "nosniff")?),
        ),
        None => request.respond(Response::from_string("Not found").with_status_code(404)),
    }
}

/// The site's program files lie in `app-<hash>/`, and an index's shards are named by their hashes.
fn is_named_by_content(path: &Path) -> bool {
    let folder = path.parent().and_then(Path::file_name).unwrap_or_default();
    folder.as_encoded_bytes().starts_with(b"app-") || path.extension().is_some_and(|extension| extension == "bin")
}
