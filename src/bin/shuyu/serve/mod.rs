//! `shuyu serve`: a static file server, enough for one classroom.

mod site;

use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio_io_timeout::TimeoutStream;

/// macOS lets a program open 256 files, and a connection takes two. Further visitors wait in the system's queue.
const MOST_CONNECTIONS: usize = 115;
/// A connection that asks nothing for this long makes room for another.
const IDLE: Duration = Duration::from_secs(3);
/// So does one that takes nothing of its answer for this long, as when a phone falls asleep.
const STALLED: Duration = Duration::from_secs(10);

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

/// This machine's address on its network. Connecting a UDP socket only chooses the route, and sends nothing.
fn address_to_type(bound: SocketAddr) -> SocketAddr {
    let routed = || {
        let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0))?;
        socket.connect((Ipv4Addr::new(192, 0, 2, 1), 9)).and_then(|()| socket.local_addr())
    };
    let own = bound.ip().is_unspecified().then(routed).and_then(Result::ok);
    SocketAddr::new(own.unwrap_or(bound).ip(), bound.port())
}

async fn converse(stream: TcpStream, root: Arc<PathBuf>, keeps_alive: bool) -> Result<()> {
    stream.set_nodelay(true)?;
    let mut stream = TimeoutStream::new(stream);
    stream.set_write_timeout(Some(STALLED));
    let mut connection = http1::Builder::new();
    connection.timer(TokioTimer::new()).header_read_timeout(IDLE).keep_alive(keeps_alive);
    let service = TowerToHyperService::new(site::service(root));
    Ok(connection.serve_connection(TokioIo::new(Box::pin(stream)), service).await?)
}

async fn listen(args: Args) -> Result<()> {
    let root = Arc::new(args.folder.canonicalize().with_context(|| args.folder.display().to_string())?);
    let listener = TcpListener::bind((args.host, args.port)).await;
    let listener = listener.with_context(|| format!("cannot listen on {}:{}", args.host, args.port))?;
    println!("Serving {} at http://{}/", args.folder.display(), address_to_type(listener.local_addr()?));
    let room = Arc::new(Semaphore::new(MOST_CONNECTIONS));
    loop {
        let place = room.clone().acquire_owned().await?;
        // A visitor who hangs up, or a moment with no file to spare, is no reason to stop.
        let Ok((stream, _)) = listener.accept().await else {
            tokio::time::sleep(Duration::from_millis(20)).await;
            continue;
        };
        let has_room_to_spare = room.available_permits() > MOST_CONNECTIONS / 4;
        let conversation = converse(stream, root.clone(), has_room_to_spare);
        tokio::spawn(async move { drop((conversation.await, place)) });
    }
}

pub fn run(args: Args) -> Result<()> {
    tokio::runtime::Runtime::new()?.block_on(listen(args))
}
