//! Taking posts from the browser extension, and from no web page.
//!
//! The extension calls `fetch` from its background script, with `Content-Type: application/json`.
//! The browser adds an `Origin` such as `chrome-extension://ID`. A page's post has the page's
//! origin, and cannot have that content type unless a preflight request is granted, which none is.

use std::io::Read;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use anyhow::{Context, Result, anyhow};
use tiny_http::{Method, Request, Response};

use super::task::Task;
use crate::cli::terminal::{clip, note};

/// The extension sends to all of these. Those of the most used editors come last.
const PORTS: [u16; 7] = [10043, 10042, 6174, 4244, 1327, 10045, 27121];
const EXTENSION_SCHEMES: [&str; 2] = ["chrome-extension://", "moz-extension://"];
const MOST_BYTES: usize = 16 << 20;
const MOST_SAMPLES: usize = 1000;

pub struct Server {
    pub address: SocketAddr,
    pub posts: Receiver<Post>,
}

/// A problem that passed every check.
pub struct Post {
    pub task: Task,
    pub reply: Reply,
}

pub struct Reply(Request);

impl Reply {
    pub fn send(self, is_stored: bool) {
        // The extension hangs up after half a second.
        _ = self
            .0
            .respond(Response::empty(if is_stored { 200 } else { 500 }));
    }
}

/// An HTTP status and its reason.
struct Refusal(u16, String);

impl Server {
    pub fn start(port: Option<u16>) -> Result<Self> {
        let listener = match port {
            Some(port) => TcpListener::bind((Ipv4Addr::LOCALHOST, port))
                .with_context(|| format!("cannot listen on port {port}")),
            None => TcpListener::bind(&PORTS.map(|port| SocketAddr::from((Ipv4Addr::LOCALHOST, port)))[..])
                .context("cannot listen on any of the extension's ports; add one in its options, and pass --port"),
        }?;
        let address = listener.local_addr()?;
        let server = tiny_http::Server::from_listener(listener, None).map_err(|it| anyhow!(it))?;
        let (sender, posts) = mpsc::channel();
        thread::spawn(move || {
            for mut request in server.incoming_requests() {
                let sender = sender.clone();
                // A sender that stalls must not hold up the others.
                thread::spawn(
                    move || match check(&request).and_then(|()| read(&mut request)) {
                        Ok(task) => {
                            _ = sender.send(Post {
                                task,
                                reply: Reply(request),
                            })
                        }
                        Err(Refusal(status, reason)) => {
                            note(&format!("refused a request: {}", clip(&reason, 200)));
                            _ = request
                                .respond(Response::from_string(reason).with_status_code(status));
                        }
                    },
                );
            }
        });
        Ok(Self { address, posts })
    }
}

fn check(request: &Request) -> Result<(), Refusal> {
    let header = |name| {
        let found = request.headers().iter().find(|it| it.field.equiv(name));
        found.map(|header| header.value.as_str())
    };
    let up_to = |end, name| header(name).and_then(|value| value.split(end).next());
    let is_extension = |origin: &&str| EXTENSION_SCHEMES.iter().any(|it| origin.starts_with(it));
    let is_json = |kind: &str| kind.trim().eq_ignore_ascii_case("application/json");

    Err(
        if let Some(origin) = header("Origin").filter(|origin| !is_extension(origin)) {
            Refusal(403, format!("it comes from a web page ({origin})"))
        } else if !matches!(up_to(':', "Host"), Some("localhost" | "127.0.0.1")) {
            // A site can point its own name at this machine.
            Refusal(403, "it is not addressed to localhost".to_owned())
        } else if *request.method() != Method::Post {
            Refusal(405, "it is not a POST".to_owned())
        } else if !up_to(';', "Content-Type").is_some_and(is_json) {
            Refusal(415, "its Content-Type is not application/json".to_owned())
        } else if request.body_length() > Some(MOST_BYTES) {
            too_large()
        } else {
            return Ok(());
        },
    )
}

fn read(request: &mut Request) -> Result<Task, Refusal> {
    let mut body = Vec::new();
    let mut reader = request.as_reader().take(MOST_BYTES as u64 + 1);
    reader
        .read_to_end(&mut body)
        .map_err(|error| Refusal(400, error.to_string()))?;
    if body.len() > MOST_BYTES {
        return Err(too_large());
    }
    let task: Task = serde_json::from_slice(&body)
        .map_err(|error| Refusal(400, format!("it holds no problem: {error}")))?;
    if task.tests.len() > MOST_SAMPLES {
        return Err(Refusal(413, format!("it has over {MOST_SAMPLES} samples")));
    }
    Ok(task)
}

fn too_large() -> Refusal {
    Refusal(413, format!("it is over {} MiB", MOST_BYTES >> 20))
}
