//! `shuyu serve`, as the browsers of a class meet it.
#![cfg(unix)]

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

/// A test fails, and does not hang, if the server never answers.
const PATIENCE: Duration = Duration::from_secs(120);

struct Server {
    process: Child,
    address: String,
    folder: tempfile::TempDir,
}

impl Server {
    /// It serves the folder `site` among these files, and may open as few files as on macOS.
    fn start(files: &[(&str, &[u8])]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, bytes) in files {
            let path = folder.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).and_then(|()| std::fs::write(path, bytes)).unwrap();
        }
        let limited = format!("ulimit -n 256 && exec '{}' serve site --port 0", env!("CARGO_BIN_EXE_shuyu"));
        let mut process =
            Command::new("sh").args(["-c", &limited]).current_dir(&folder).stdout(Stdio::piped()).spawn().unwrap();
        let announced = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let address = announced.rsplit("//").next().unwrap().trim_end_matches('/').to_owned();
        Self { process, address, folder }
    }

    /// The connection is kept, as a browser keeps it.
    fn ask(&self, path: &str, header: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        write!(stream, "GET {path} HTTP/1.1\r\nHost: site\r\n{header}\r\n\r\n").unwrap();
        stream
    }

    fn get(&self, path: &str) -> String {
        let mut response = String::new();
        self.ask(path, "Connection: close").read_to_string(&mut response).unwrap();
        response
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
    }
}

/// The status line and the headers.
fn head(stream: &TcpStream) -> String {
    let lines = BufReader::new(stream).lines().map(Result::unwrap);
    lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

#[test]
fn it_gives_the_site_on_loopback_and_nothing_outside_it() {
    let server = Server::start(&[
        ("site/index.html", b"page"),
        ("site/a b/x.wasm", b"code"),
        ("site/.hidden", b"secret"),
        ("outside.txt", b"secret"),
    ]);
    let outside = server.folder.path().join("outside.txt");
    for link in ["site/link", "site/a b/index.html"] {
        std::os::unix::fs::symlink(&outside, server.folder.path().join(link)).unwrap();
    }
    assert!(server.address.starts_with("127.0.0.1:"));
    assert!(server.get("/?x=1").ends_with("page"));
    assert!(server.get("/a%20b/x.wasm").contains("application/wasm"));
    assert!(server.get("/a%20b").contains("location: /a%20b/"));
    let absolute = format!("/{}", outside.display());
    for path in ["/../outside.txt", "/%2e%2e/outside.txt", "/link", "/a%20b/", "/.hidden", &absolute] {
        assert!(server.get(path).contains(" 404 "), "{path}");
    }
}

#[test]
fn text_has_its_charset_and_only_scripts_have_a_policy() {
    let text = "术语".as_bytes();
    let server = Server::start(&[("site/NOTICE.txt", text), ("site/练习.htm", text), ("site/worker.js", text)]);
    let [notice, page, script] = ["/NOTICE.txt", "/%E7%BB%83%E4%B9%A0.htm", "/worker.js"].map(|path| server.get(path));
    assert!(notice.contains("text/plain; charset=utf-8") && page.contains("text/html; charset=utf-8"));
    // A policy sent with a page would block the script of the one file, and of a students' page.
    assert_eq!([page, script].map(|response| response.contains("content-security-policy")), [false, true]);
}

#[test]
fn it_compresses_for_those_who_accept_that_and_tags_what_it_sends() {
    let server = Server::start(&[("site/a.js", &[b'a'; 50_000])]);
    let [accepted, refused] =
        ["gzip", "gzip;q=0"].map(|coding| head(&server.ask("/a.js", &format!("Accept-Encoding: {coding}"))));
    assert!(accepted.contains("content-encoding: gzip"), "{accepted}");
    assert!(refused.contains("content-length: 50000"), "{refused}");
    let tag = accepted.lines().find_map(|line| line.strip_prefix("etag: ")).unwrap();
    assert!(head(&server.ask("/a.js", &format!("If-None-Match: {tag}"))).contains(" 304 "));
}

#[test]
fn a_class_whose_phones_fall_asleep_locks_no_one_out() {
    let server = Server::start(&[("site/index.html", b"page"), ("site/reader.onnx", &vec![0; 20_000_000])]);
    // 34 phones with six connections each, which take no more than the start of their answers.
    let asleep: Vec<TcpStream> = (0..34 * 6).map(|_| server.ask("/reader.onnx", "Accept: */*")).collect();
    assert!(server.get("/").ends_with("page"));
    assert!(asleep.iter().all(|stream| head(stream).contains(" 200 ")));
}
