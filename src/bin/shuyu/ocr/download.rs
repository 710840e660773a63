//! Fetches the models for OCR from Hugging Face, once, and holds each file to its hash.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};
use ureq::tls::{RootCerts, TlsConfig};

/// For each file: its name here, its path on the hub, and its SHA-256. `scripts/ocr-models` reads this too.
pub const PINS: &str = include_str!("../../../../models/ocr.tsv");
const HUB: &str = "https://huggingface.co";
const LARGEST_FILE: u64 = 64 << 20;
const TO_ANSWER: Duration = Duration::from_secs(15);
const TO_ARRIVE: Duration = Duration::from_secs(1800);

/// `HF_ENDPOINT` names a mirror, as it does for the hub's own clients.
pub fn hub() -> String {
    std::env::var("HF_ENDPOINT").ok().filter(|it| !it.is_empty()).unwrap_or(HUB.to_owned())
}

fn hash(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

fn get(url: &str) -> Result<Vec<u8>> {
    let config = ureq::Agent::config_builder()
        .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
        .timeout_connect(Some(TO_ANSWER))
        .timeout_recv_response(Some(TO_ANSWER))
        .timeout_recv_body(Some(TO_ARRIVE));
    Ok(config.build().new_agent().get(url).call()?.body_mut().with_config().limit(LARGEST_FILE).read_to_vec()?)
}

/// Fetches those of the `pins` that `folder` lacks.
pub fn complete(folder: &Path, hub: &str, pins: &str) -> Result<()> {
    for pin in pins.lines() {
        let [name, path, wanted] = pin.split('\t').collect::<Vec<_>>()[..] else { continue };
        if std::fs::read(folder.join(name)).is_ok_and(|bytes| hash(&bytes) == wanted) {
            continue;
        }
        let url = format!("{}/{path}", hub.trim_end_matches('/'));
        eprintln!("shuyu: fetching {url}");
        let bytes = get(&url).with_context(|| format!("{name} could not be fetched"))?;
        ensure!(hash(&bytes) == wanted, "what came for {name} is another file");
        std::fs::create_dir_all(folder)?;
        crate::output::write(&folder.join(name), &bytes)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader, Write};
    use std::net::TcpListener;

    use super::*;

    /// A hub that answers each request with the next of these bodies, and then goes away.
    fn stand_in(bodies: &'static [&str]) -> String {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("http://{}", listener.local_addr().unwrap());
        std::thread::spawn(move || {
            for (body, stream) in bodies.iter().zip(listener.incoming()) {
                let mut stream = stream.unwrap();
                let request: Vec<String> =
                    BufReader::new(&stream).lines().map_while(Result::ok).take_while(|it| !it.is_empty()).collect();
                let status =
                    if request[0].starts_with("GET /maker/model/a.onnx ") { "200 OK" } else { "404 Not Found" };
                write!(
                    stream,
                    "HTTP/1.1 {status}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{body}",
                    body.len()
                )
                .unwrap();
            }
        });
        address
    }

    #[test]
    fn a_file_is_kept_only_if_it_is_the_pinned_one_and_is_fetched_once() {
        let (folder, hub) = (tempfile::tempdir().unwrap(), stand_in(&["a login page", "weights"]));
        let (pins, file) = (format!("a.onnx\tmaker/model/a.onnx\t{}", hash(b"weights")), folder.path().join("a.onnx"));
        assert!(complete(folder.path(), &hub, &pins).unwrap_err().to_string().contains("another file"));
        assert!(!file.exists());
        for _ in 0..2 {
            complete(folder.path(), &hub, &pins).unwrap();
            assert_eq!(std::fs::read(&file).unwrap(), b"weights");
        }
    }

    #[test]
    fn every_file_of_the_models_is_pinned() {
        let names: Vec<&str> = PINS.lines().filter_map(|pin| pin.split('\t').next()).collect();
        assert_eq!(names, shuyu::input::scan::Models::FILES);
    }
}
